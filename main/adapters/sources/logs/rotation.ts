// Which files hold a log's unread lines. A file that has a place is read on from there, under whatever name it has now,
// and one that has come since the last look is read from the place that it holds a copy of, or from its start.
import { digest } from '../../../core/text.ts';
import { codeOf } from '../../home/text-file.ts';
import type { FoundFile } from '../files/folder.ts';
import { type FileCursor, type LogCursor, markAt, MAX_FORMER_FILES, placeIn } from './cursor.ts';
import { isNamedAsCopy, isPacked, neighboursOf, shapeOf } from './neighbours.ts';

const MAX_PACKED = 8;

export interface Stretch {
  found: FoundFile;
  /** Absent: from its start. */
  place?: FileCursor;
  /** For a file that has come since the last look: what it is known by once it has been read. */
  stamp?: string;
}

export interface Trail {
  /** Oldest first, ending with the log itself if it is there. */
  stretches: Stretch[];
  /** The stamps of the other files, in which there is nothing to read. */
  seen: string[];
  /** No file holds the place in the log any more. */
  isReplaced: boolean;
  /** Lines are known to have been written that none of them holds. */
  hasLostLines: boolean;
}

const stampOf = ({ stats }: FoundFile): string => digest([stats.ino, stats.size, stats.mtimeMs]).slice(0, 8);

/** What lies beside a log at its first look is not news. Its newest copies get places at their ends, since they may yet grow or be compressed. */
export async function pastOf(log: string, series: string): Promise<Pick<LogCursor, 'former' | 'seen'>> {
  const near = await neighboursOf(log, []);
  const copies = near.filter((found) => !isPacked(found) && isNamedAsCopy(log, found)).slice(0, MAX_FORMER_FILES);
  const places = await Promise.allSettled(copies.map((found) => placeIn(found, found.stats.size)));
  return {
    former: places.flatMap((one) => (one.status === 'fulfilled' ? { ...one.value, series: digest([series, one.value.inode]) } : [])),
    seen: near.map(stampOf),
  };
}

async function holds({ file, stats }: FoundFile, { offset, mark }: Pick<FileCursor, 'offset' | 'mark'>): Promise<boolean> {
  // One that Windows has locked can be read at a later look, so the place is not given up.
  const unlessLocked = (error: unknown): Promise<null> => (codeOf(error) === 'EBUSY' ? Promise.reject(error) : Promise.resolve(null));
  return stats.size >= offset && (await markAt(file, offset).catch(unlessLocked)) === mark;
}

async function first<One>(all: One[], fits: (one: One) => Promise<boolean>): Promise<One | undefined> {
  for (const one of all) if (await fits(one)) return one;
  return undefined;
}

/** Whether all of `copy` is in `other` too, as in a backup, or while gzip keeps both. */
const isWithin = async (copy: FoundFile, other: FoundFile): Promise<boolean> =>
  holds(other, { offset: copy.stats.size, mark: await markAt(copy.file, copy.stats.size) });

export async function trailOf(
  log: string,
  live: FoundFile | null,
  cursor: LogCursor,
  unpack: (packed: FoundFile) => Promise<FoundFile[]>,
): Promise<Trail> {
  const places: FileCursor[] = [cursor, ...(cursor.former ?? [])].filter(({ inode }) => inode !== null);
  const near = await neighboursOf(
    log,
    places.flatMap(({ file }) => file ?? []),
  );
  const plain = [...(live ? [live] : []), ...near.filter((found) => !isPacked(found))];
  const kept = new Map<FileCursor, FoundFile>();
  for (const place of places) {
    const isFree = (found: FoundFile): boolean => ![...kept.values()].includes(found);
    const own = await first(plain, async (found) => found.stats.ino === place.inode && isFree(found) && holds(found, place));
    if (own) kept.set(place, own);
  }

  const isRelinked = cursor.file !== undefined && cursor.file !== log && shapeOf(cursor.file) === shapeOf(log);
  const mayBeOfLog = (found: FoundFile): boolean => isNamedAsCopy(log, found) || (isRelinked && shapeOf(found.file) === shapeOf(log));
  // A compressed copy keeps the date of its last line, to the millisecond at best. A plain one that is older has only been written late.
  const hasCome = (found: FoundFile): boolean =>
    !cursor.seen?.includes(stampOf(found)) &&
    found.stats.mtimeMs > cursor.modifiedMs - 1 &&
    (isPacked(found) || found.stats.ino === cursor.inode || (found.stats.birthtimeMs || Infinity) >= cursor.modifiedMs);
  const come = places.length === 0 ? [] : near.filter((found) => ![...kept.values()].includes(found) && hasCome(found)).reverse();
  const toUnpack = come.filter((found) => isPacked(found) && mayBeOfLog(found));

  const copies: Stretch[] = [];
  let hasLostLines = false;
  for (const one of come.filter((found) => !isPacked(found) || toUnpack.includes(found))) {
    const [found] = !isPacked(one) ? [one] : toUnpack.indexOf(one) < MAX_PACKED ? await unpack(one) : [];
    hasLostLines ||= !found && one.stats.mtimeMs > cursor.modifiedMs + 1;
    if (!found || (await first([...kept.values(), ...copies.map((copy) => copy.found)], (other) => isWithin(found, other)))) continue;
    // The log itself may seem to hold its place after it was emptied, if it was empty before or starts with a header.
    const unclaimed = places.filter((place) => !copies.some((copy) => copy.place === place) && (kept.get(place) ?? live) === live);
    const place = await first(
      unclaimed.sort((a, b) => b.offset - a.offset),
      async (each) => (each.offset > 0 || (mayBeOfLog(one) && each === cursor)) && holds(found, each),
    );
    if (!mayBeOfLog(one) && (!place || kept.has(place))) continue;
    if (place) kept.delete(place);
    copies.push({ found, place, stamp: stampOf(one) });
  }

  const { own = [], earlier = [] } = Object.groupBy(
    [...kept].map(([place, found]): Stretch => ({ found, place })).reverse(),
    ({ found }) => (found === live ? 'own' : 'earlier'),
  );
  const isGone = places[0] === cursor && !kept.has(cursor) && !copies.some(({ place }) => place === cursor);
  // An editor, or rsync, puts a longer copy in the log's place.
  const isContinued = isGone && live !== null && own.length === 0 && cursor.offset > 0 && (await holds(live, cursor));
  const isReplaced = isGone && !isContinued;
  return {
    stretches: [...earlier, ...copies, ...(live ? [own[0] ?? { found: live, place: isContinued ? cursor : undefined }] : [])],
    seen: near.map(stampOf).filter((stamp) => !copies.some((copy) => copy.stamp === stamp)),
    isReplaced,
    hasLostLines: hasLostLines || (isReplaced && cursor.offset < cursor.size && !cursor.unfinished?.isShown),
  };
}
