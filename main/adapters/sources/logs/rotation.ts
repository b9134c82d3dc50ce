// Which files hold the lines that follow a cursor, after the log was renamed, or copied and emptied.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '../../home/text-file.ts';
import { byNewest, type FoundFile } from '../files/folder.ts';
import { type LogCursor, markAt } from './cursor.ts';

const MAX_COPIES = 50;
const MAX_PACKED = 8;
const compressed = /\.(gz|bz2|xz|zst|zip|lz4)$/i;

export interface Trail {
  /** Oldest first, ending with the log itself if it is there. */
  files: FoundFile[];
  /** Whether the cursor's offset is in the first of them. */
  resumes: boolean;
  /** Lines are known to have been written that none of them holds. */
  hasLostLines: boolean;
}

const shapeOf = ({ file }: FoundFile): string => path.basename(file).replace(/\d+/g, '0');

/** Files beside the log whose names start as its own does, newest first. Links are left out, since they may lead out of reach. */
async function neighboursOf(log: string): Promise<FoundFile[]> {
  const { dir, name, base } = path.parse(log);
  const entries = await readdir(dir, { withFileTypes: true }).catch(() => []);
  const named = entries.filter((entry) => entry.isFile() && entry.name.startsWith(name) && entry.name !== base);
  return (await byNewest(named.map((entry) => path.join(dir, entry.name)))).slice(0, MAX_COPIES);
}

async function holdsPlace({ file, stats }: FoundFile, { offset, mark }: LogCursor): Promise<boolean> {
  // One that Windows has locked can be read at a later look, so the place is not given up.
  const unlessLocked = (error: unknown): Promise<null> => (codeOf(error) === 'EBUSY' ? Promise.reject(error) : Promise.resolve(null));
  return stats.size >= offset && (await markAt(file, offset).catch(unlessLocked)) === mark;
}

/** The file in which reading stopped, under whatever name it has now. */
async function findPlace(log: string, live: FoundFile | null, copies: FoundFile[], cursor: LogCursor): Promise<FoundFile | undefined> {
  const all = live ? [live, ...copies] : copies;
  const sameFile = all.filter(({ stats }) => stats.ino === cursor.inode);
  // An empty log has no bytes to know its copy by, so that is known by its name and by being made since.
  const isCopy = ({ file, stats }: FoundFile): boolean =>
    file.startsWith(log) && /^[.-]\d/.test(file.slice(log.length)) && stats.birthtimeMs > cursor.modifiedMs;
  const candidates =
    cursor.offset > 0 ? [...sameFile, ...all] : [...(sameFile[0] === live ? copies.filter(isCopy).reverse() : []), ...sameFile];
  for (const candidate of candidates) if (await holdsPlace(candidate, cursor)) return candidate;
  return undefined;
}

/** The renamed file in which reading stopped at `place`, while it is there and is not compressed. */
export async function renamedFileOf(log: string, place: LogCursor): Promise<FoundFile | undefined> {
  const found = (await neighboursOf(log)).find(({ file, stats }) => stats.ino === place.inode && !compressed.test(file));
  return found && (await holdsPlace(found, place)) ? found : undefined;
}

export async function trailOf(
  log: string,
  live: FoundFile | null,
  cursor: LogCursor,
  unpack: (packed: FoundFile) => Promise<FoundFile[]>,
): Promise<Trail> {
  const last = live ? [live] : [];
  if (cursor.inode === null) return { files: last, resumes: false, hasLostLines: false };
  if (live?.stats.ino === cursor.inode && cursor.offset > 0 && (await holdsPlace(live, cursor)))
    return { files: last, resumes: true, hasLostLines: false };

  const { copies = [], packed = [] } = Object.groupBy(await neighboursOf(log), ({ file }) => (compressed.test(file) ? 'packed' : 'copies'));
  const first = await findPlace(log, live, copies, cursor);
  if (!first) {
    // A compressed copy keeps the date of its last line.
    const since = packed
      .filter(({ file, stats }) => file.startsWith(log) && stats.mtimeMs > cursor.modifiedMs + (cursor.offset > 0 ? -1 : 1))
      .slice(0, MAX_PACKED)
      .reverse();
    const plain = (await Promise.all(since.map(unpack))).flat();
    const holds = await Promise.all(plain.map((copy) => holdsPlace(copy, cursor)));
    const newer = copies.filter(({ file, stats }) => file.startsWith(log) && stats.mtimeMs > (plain.at(-1)?.stats.mtimeMs ?? 0)).reverse();
    if (holds.includes(true) && plain.length === since.length)
      return { files: [...plain.slice(holds.indexOf(true)), ...newer, ...last], resumes: true, hasLostLines: false };
    const wasWritten = since.some(({ stats }) => stats.mtimeMs > cursor.modifiedMs + 1);
    return { files: last, resumes: false, hasLostLines: wasWritten || (cursor.offset < cursor.size && !cursor.unfinished?.isShown) };
  }
  if (first === live) return { files: last, resumes: true, hasLostLines: false };
  const later = copies.filter((copy) => shapeOf(copy) === shapeOf(first) && copy.stats.mtimeMs > first.stats.mtimeMs).reverse();
  return { files: [first, ...later, ...last], resumes: true, hasLostLines: false };
}
