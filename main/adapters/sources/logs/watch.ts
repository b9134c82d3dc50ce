import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { WatchOptions } from '../../../core/checklist/watch.ts';
import { Failure } from '../../../core/failure.ts';
import type { Reading } from '../../../core/ports/sources.ts';
import type { Gap, ToolContext } from '../../../core/ports/tools.ts';
import { digest, shorten } from '../../../core/text.ts';
import { orMissing } from '../files/find.ts';
import type { FoundFile } from '../files/folder.ts';
import { fileFailure } from '../files/paths.ts';
import type { Reach } from '../files/reach.ts';
import { fieldsOfItems, NOTHING_NEW } from '../narrow/items.ts';
import { opening } from '../pages.ts';
import { oneLine } from '../wording.ts';
import { addLines, type Batch, MAX_LINE_CHARS, UNFINISHED_MS } from './batch.ts';
import { type FileCursor, fileCursorOf, type LogCursor, MAX_FORMER_FILES, parseCursor, placeIn } from './cursor.ts';
import { pastOf, type Trail, trailOf } from './rotation.ts';

type LogWatch = { path: string } & WatchOptions;

/** A batch must fit in what a check's model is shown, since the cursor moves over all of it. */
const MAX_SHOWN_CHARS = 50_000;
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

/** No later look can make up for lines that are gone, so the user hears of it at once. */
const lost = (reason: string): Gap => ({ reason, traits: { needsUser: true } });

function gapsOf({ path: name }: LogWatch, { isReplaced, hasLostLines }: Trail, { leavesNoCopy }: LogCursor): Gap[] {
  if (hasLostLines) return [lost(`${name} was emptied, deleted or compressed before its last lines were read.`)];
  // Whether lines went with it cannot be known. Some programs do this at every start, so it is said once.
  const isNews = isReplaced && !leavesNoCopy;
  return isNews ? [lost(`${name} was replaced, and no copy was kept. Each time that happens, lines can be missed or told again.`)] : [];
}

async function readTrail(watch: LogWatch, log: string, trail: Trail, start: Batch, context: ToolContext): Promise<[Batch, Gap[]]> {
  const { stretches, isReplaced } = trail;
  const [gaps, seen, places] = [gapsOf(watch, trail, start.cursor), [...trail.seen], [] as FileCursor[]];
  let batch = start;
  for (const [index, { found, place, stamp }] of stretches.entries()) {
    // A look that is tried again must give its lines the same ids.
    const series = digest([start.cursor.series, stamp]);
    let cursor = fileCursorOf({ series, ...place, ...(await placeIn(found, place?.offset ?? 0)) });
    const skippedBytes = Math.floor((found.stats.size - cursor.offset - MAX_BACKLOG_BYTES) / 2) * 2;
    if (skippedBytes > 0 && !batch.more) {
      gaps.push(lost(`${watch.path} grew by more than 64 MiB, so its older lines were passed over. Look more often, or add "match".`));
      cursor = { ...cursor, offset: cursor.offset + skippedBytes };
    }
    // A program goes on writing to the renamed file until it opens the new one. From then on a line that has no end will get none.
    const isCurrent = place === undefined || place === start.cursor;
    const isClosed = stamp !== undefined || (isCurrent && stretches.slice(index + 1).some((later) => later.found.stats.size > 0));
    if (!batch.more) ({ cursor } = batch = await addLines({ ...batch, cursor }, found, isClosed, watch, context));
    places.unshift(cursor);
    if (stamp && !batch.more) seen.push(stamp);
  }
  const inLog = stretches.at(-1)?.found.file === log ? places.shift() : undefined;
  const main = inLog ?? places.shift() ?? fileCursorOf(start.cursor);
  const former = places.filter(({ offset, size }, index) => index < MAX_FORMER_FILES || offset < size);
  // Until a backlog is worked off, the copies that it lies in must still count as new.
  const modifiedMs = batch.more ? Math.min(main.modifiedMs, start.cursor.modifiedMs) : main.modifiedMs;
  const leavesNoCopy = start.cursor.leavesNoCopy || isReplaced;
  return [{ ...batch, cursor: { ...main, modifiedMs, former, seen, leavesNoCopy } }, gaps];
}

async function follow(watch: LogWatch, log: string, live: FoundFile | null, start: Batch, context: ToolContext): Promise<[Batch, Gap[]]> {
  let scratch: Promise<string> | undefined;
  const unpack = async (packed: FoundFile): Promise<FoundFile[]> => {
    scratch ??= mkdtemp(path.join(tmpdir(), 'vigil-log-'));
    return (await import('./unpack.ts')).unpacked(packed, await scratch, context.signal);
  };
  try {
    return await readTrail(watch, log, await trailOf(log, live, start.cursor, unpack), start, context);
  } finally {
    if (scratch) await rm(await scratch, { recursive: true, force: true });
  }
}

function readingOfBatch({ lines, cursor, more }: Batch, gaps: Gap[], note: string): Reading {
  const items = lines.map(({ id, text }) => ({ id, title: oneLine(text, 200), fields: { count: 1, text } }));
  const shown = lines.map(({ id, text }) => `[${id}] ${shorten(text, MAX_LINE_CHARS)}`);
  const notes = [...gaps.map(({ reason }) => `[${reason}]`), ...(more ? ['[cut: more lines come with the next read]'] : [])];
  return {
    ...opening([...(shown.length > 0 ? shown : [note]), ...notes].join('\n')),
    items,
    fields: fieldsOfItems(items, ['text']),
    news: { cursor: JSON.stringify(cursor), empty: items.length === 0, more },
    ...(gaps.length > 0 && { gaps }),
    ...(cursor.unfinished?.isShown === false && { lookAgainAtMs: cursor.unfinished.sinceMs + UNFINISHED_MS }),
  };
}

/** The lines added since the cursor. A first look starts at the end. */
export async function readLog(watch: LogWatch, context: ToolContext, reach: Reach, maxChars = MAX_SHOWN_CHARS): Promise<Reading> {
  try {
    const log = await reach.admit(reach.resolve(watch.path), watch.path);
    const stats = await stat(log).catch(orMissing);
    if (stats ? !stats.isFile() : /[*?]/.test(watch.path))
      throw new Failure(`${watch.path} is not one file. Name the log itself; Vigil follows it when it is rotated.`, { needsUser: true });
    const live = stats && { file: log, stats };
    const known = parseCursor(context.cursor);
    const series = digest([log, context.nowMs]);
    const cursor = known ?? { ...(await placeIn(live, stats?.size ?? 0)), series, ...(await pastOf(log, series)) };
    // Room is left for the notes. With no model to show them to, only the number of lines is limited.
    const start = { lines: [], cursor, more: false, roomChars: context.neededFields ? Infinity : maxChars - 500 };
    const [batch, gaps] = known ? await follow(watch, log, live, start, context) : [start, []];
    if (!context.neededFields && batch.lines.some(({ text }) => text.length > MAX_LINE_CHARS))
      gaps.push({ reason: `${watch.path} has a line of more than ${MAX_LINE_CHARS} characters, which was cut. Drop it with "ignore".` });
    const fault = !live && batch.lines.length === 0 ? `${watch.path} does not exist.` : undefined;
    // A log that is away for a while goes on where it was. One that was never there starts at its first line.
    const reading = readingOfBatch(
      fault ? start : batch,
      gaps,
      fault ?? (known ? NOTHING_NEW : 'First read of this log: only lines added from now on will be given.'),
    );
    return fault ? { ...reading, fields: { exists: false }, fault } : { ...reading, fields: { ...reading.fields, exists: true } };
  } catch (error) {
    throw fileFailure(error, watch.path);
  }
}
