// Which files hold the lines that follow a cursor, after the log was renamed, or copied and emptied.
import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '../../home/text-file.ts';
import { byNewest, type FoundFile } from '../files/folder.ts';
import { type FileCursor, markAt } from './cursor.ts';

const MAX_COPIES = 50;
const MAX_PACKED = 8;
const compressed = /\.(gz|bz2|xz|zst|zip|lz4)$/i;
/** Where logrotate's `olddir` and its kin usually lead. */
const archiveFolder = /old|archiv|backup|rotat|histor/i;

export interface Trail {
  /** Oldest first, ending with the log itself if it is there. */
  files: FoundFile[];
  /** Whether the cursor's offset is in the first of them. If not, the file in which reading stopped is gone. */
  resumes: boolean;
  /** Lines are known to have been written that none of them holds. */
  hasLostLines: boolean;
}

const shapeOf = ({ file }: FoundFile): string => path.basename(file).replace(/\d+/g, '0');

/** As `app.log.1` or `app-2027-01-11.log` is, and `app-error.log` is not. */
function isNamedAsCopy(log: string, { file }: FoundFile): boolean {
  const [{ name, base }, copy] = [path.parse(log), path.basename(file)];
  return copy.startsWith(base) || (copy.startsWith(name) && /^[._-]?\d/.test(copy.slice(name.length)));
}

/** By birth, since a file that was rotated may still be written. */
const isYounger = ({ stats: a }: FoundFile, { stats: b }: FoundFile): boolean =>
  (a.birthtimeMs - b.birthtimeMs || a.mtimeMs - b.mtimeMs) > 0;

/** Files near the log whose names start as its own does, newest first. Links are left out, since they may lead out of reach. */
async function neighboursOf(log: string): Promise<FoundFile[]> {
  const { dir, name } = path.parse(log);
  const entriesOf = (folder: string): Promise<Dirent[]> => readdir(folder, { withFileTypes: true }).catch(() => []);
  const beside = await entriesOf(dir);
  const archives = beside.filter((entry) => entry.isDirectory() && archiveFolder.test(entry.name));
  const entries = [beside, ...(await Promise.all(archives.map((entry) => entriesOf(path.join(dir, entry.name)))))].flat();
  const named = entries.filter((entry) => entry.isFile() && entry.name.startsWith(name));
  return (await byNewest(named.map((entry) => path.join(entry.parentPath, entry.name)))).slice(0, MAX_COPIES);
}

async function holdsPlace({ file, stats }: FoundFile, { offset, mark }: FileCursor): Promise<boolean> {
  // One that Windows has locked can be read at a later look, so the place is not given up.
  const unlessLocked = (error: unknown): Promise<null> => (codeOf(error) === 'EBUSY' ? Promise.reject(error) : Promise.resolve(null));
  return stats.size >= offset && (await markAt(file, offset).catch(unlessLocked)) === mark;
}

/** The file in which reading stopped, under whatever name it has now. */
async function findPlace(log: string, live: FoundFile | null, copies: FoundFile[], cursor: FileCursor): Promise<FoundFile | undefined> {
  const all = live ? [live, ...copies] : copies;
  const sameFile = all.filter(({ stats }) => stats.ino === cursor.inode);
  // An empty log has no bytes to know its copy by, so that is known by its name and by being made since.
  const isCopy = (copy: FoundFile): boolean =>
    isNamedAsCopy(log, copy) && /\d/.test(path.basename(copy.file)) && copy.stats.birthtimeMs > cursor.modifiedMs;
  const candidates =
    cursor.offset > 0 ? [...sameFile, ...all] : [...(sameFile[0] === live ? copies.filter(isCopy).reverse() : []), ...sameFile];
  for (const candidate of candidates) if (await holdsPlace(candidate, cursor)) return candidate;
  return undefined;
}

/** The file in which reading stopped at `place`, while it is there and is not compressed. */
export async function formerFileAt(log: string, place: FileCursor): Promise<FoundFile | undefined> {
  const isIt = ({ file, stats }: FoundFile): boolean => stats.ino === place.inode && !compressed.test(file);
  const found = (await byNewest([place.file ?? log])).find(isIt) ?? (await neighboursOf(log)).find(isIt);
  return found && (await holdsPlace(found, place)) ? found : undefined;
}

export async function trailOf(
  log: string,
  live: FoundFile | null,
  cursor: FileCursor,
  unpack: (packed: FoundFile) => Promise<FoundFile[]>,
): Promise<Trail> {
  const last = live ? [live] : [];
  const resuming = (files: FoundFile[]): Trail => ({ files: [...files, ...last], resumes: true, hasLostLines: false });
  if (cursor.inode === null) return { files: last, resumes: false, hasLostLines: false };
  if (live?.stats.ino === cursor.inode && cursor.offset > 0 && (await holdsPlace(live, cursor))) return resuming([]);

  const others = [...(await neighboursOf(log)), ...(await byNewest([cursor.file ?? log]))];
  const near = [...new Map(others.map((found) => [found.file, found])).values()].filter(({ file }) => file !== log);
  const { copies = [], packed = [] } = Object.groupBy(near, ({ file }) => (compressed.test(file) ? 'packed' : 'copies'));
  const first = await findPlace(log, live, copies, cursor);
  if (first === live) return resuming([]);
  if (first) {
    const isLater = (copy: FoundFile): boolean => copy.stats.ino === cursor.inode || isYounger(copy, first);
    return resuming([first, ...copies.filter((copy) => copy !== first && shapeOf(copy) === shapeOf(first) && isLater(copy)).reverse()]);
  }

  // A compressed copy keeps the date of its last line.
  const since = packed
    .filter((copy) => isNamedAsCopy(log, copy) && copy.stats.mtimeMs > cursor.modifiedMs + (cursor.offset > 0 ? -1 : 1))
    .slice(0, MAX_PACKED)
    .reverse();
  const plain = (await Promise.all(since.map(unpack))).flat();
  const holds = await Promise.all(plain.map((copy) => holdsPlace(copy, cursor)));
  const newer = copies.filter((copy) => isNamedAsCopy(log, copy) && copy.stats.mtimeMs > (plain.at(-1)?.stats.mtimeMs ?? 0)).reverse();
  if (holds.includes(true) && plain.length === since.length) return resuming([...plain.slice(holds.indexOf(true)), ...newer]);
  const wasWritten = since.some(({ stats }) => stats.mtimeMs > cursor.modifiedMs + 1);
  return { files: last, resumes: false, hasLostLines: wasWritten || (cursor.offset < cursor.size && !cursor.unfinished?.isShown) };
}
