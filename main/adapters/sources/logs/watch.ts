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
import { type FileCursor, type LogCursor, parseCursor, placeIn } from './cursor.ts';
import { formerFileAt, type Trail, trailOf } from './rotation.ts';

type LogWatch = { path: string } & WatchOptions;

/** A batch must fit in what a check's model is shown, since the cursor moves over all of it. */
const MAX_SHOWN_CHARS = 50_000;
const MAX_FORMER_FILES = 4;
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

async function startOf(found: FoundFile | null, { series, former, leavesNoCopy }: LogCursor): Promise<LogCursor> {
  return { ...(await placeIn(found, 0)), series: digest(series), former, leavesNoCopy };
}

function leaving({ former = [], leavesNoCopy, ...place }: LogCursor): LogCursor {
  return { ...place, leavesNoCopy, former: [place, ...former].slice(0, MAX_FORMER_FILES) };
}

/** No later look can make up for lines that are gone, so the user hears of it at once. */
const lost = (reason: string): Gap => ({ reason, traits: { needsUser: true } });

async function readTrail(
  watch: LogWatch,
  { files, resumes, hasLostLines }: Trail,
  start: Batch,
  context: ToolContext,
): Promise<[Batch, Gap[]]> {
  const gaps = hasLostLines ? [lost(`${watch.path} was emptied, deleted or compressed before its last lines were read.`)] : [];
  let batch = resumes ? start : { ...start, cursor: await startOf(files[0] ?? null, start.cursor) };
  // Whether lines went with it cannot be known. Some programs do this at every start, so it is said once.
  if (!resumes && !hasLostLines && start.cursor.inode !== null && !start.cursor.leavesNoCopy) {
    gaps.push(lost(`${watch.path} was replaced, and no copy was kept. Each time that happens, lines since the last look can be missed.`));
    batch.cursor.leavesNoCopy = true;
  }
  for (const [index, found] of files.entries()) {
    if (index > 0) batch = { ...batch, cursor: await startOf(found, leaving(batch.cursor)) };
    const skippedBytes = Math.floor((found.stats.size - batch.cursor.offset - MAX_BACKLOG_BYTES) / 2) * 2;
    if (skippedBytes > 0) {
      gaps.push(lost(`${watch.path} grew by more than 64 MiB, so its older lines were passed over. Look more often, or add "match".`));
      batch = { ...batch, cursor: { ...batch.cursor, offset: batch.cursor.offset + skippedBytes } };
    }
    // A program goes on writing to the renamed file until it opens the new one.
    const isClosed = files.slice(index + 1).some(({ stats }) => stats.size > 0);
    batch = await addLines(batch, found, isClosed, watch, context);
    if (batch.more || !isClosed) break;
  }
  return [batch, gaps];
}

/** Reads on in the files that the log had before, and forgets those that are gone. */
async function addLateLines(watch: LogWatch, log: string, start: Batch, context: ToolContext): Promise<Batch> {
  let batch = start;
  const former: FileCursor[] = [];
  for (const place of start.cursor.former?.toReversed() ?? []) {
    const found = await formerFileAt(log, place);
    // A deleted file's inode may have passed to the log itself.
    if (!found || found.file === log || found.stats.ino === start.cursor.inode) continue;
    const { more } = batch;
    batch = await addLines({ ...batch, cursor: place }, found, false, watch, context);
    batch.more ||= more;
    former.unshift(batch.cursor);
  }
  return { ...batch, cursor: { ...start.cursor, former } };
}

async function follow(watch: LogWatch, log: string, live: FoundFile | null, start: Batch, context: ToolContext): Promise<[Batch, Gap[]]> {
  let scratch: Promise<string> | undefined;
  const unpack = async (packed: FoundFile): Promise<FoundFile[]> => {
    scratch ??= mkdtemp(path.join(tmpdir(), 'vigil-log-'));
    return (await import('./unpack.ts')).unpacked(packed, await scratch, context.signal);
  };
  try {
    const late = await addLateLines(watch, log, start, context);
    if (late.more) return [late, []];
    const trail = await trailOf(log, live, start.cursor, unpack);
    const files = trail.files.filter(({ file }) => !late.cursor.former?.some((place) => place.file === file));
    return await readTrail(watch, { ...trail, files }, late, context);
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
    const cursor = known ?? { ...(await placeIn(live, stats?.size ?? 0)), series: digest([log, context.nowMs]) };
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
