// One look's worth of a log: its cost is bounded, however much was written.
import { stripVTControlCharacters } from 'node:util';
import type { WatchOptions } from '../../../core/checklist/watch.ts';
import type { ToolContext } from '../../../core/ports/tools.ts';
import { digest } from '../../../core/text.ts';
import { MINUTE_MS } from '../../../core/units.ts';
import type { FoundFile } from '../files/folder.ts';
import { hasPatterns, keep } from '../narrow/keep.ts';
import { shortId } from '../wording.ts';
import { type LogCursor, placeIn } from './cursor.ts';
import { type Line, linesAt } from './lines.ts';

export const MAX_LINE_CHARS = 8000;
/** How long a last line may stand with no line break before it counts as it is. */
export const UNFINISHED_MS = MINUTE_MS;
const MAX_LINES = 2000;
const ID_CHARS = 10;
const WINDOW_BYTES = { plain: 256 * 1024, filtered: 1024 * 1024 };

export interface Batch {
  lines: { id: string; text: string }[];
  cursor: LogCursor;
  /** Characters that may still be added. */
  roomChars: number;
  more: boolean;
}

/** Adds the lines of one file, from the batch's cursor on. `isClosed` says that its writer has moved on to another. */
export async function addLines(
  batch: Batch,
  found: FoundFile,
  isClosed: boolean,
  options: WatchOptions,
  { nowMs, signal }: ToolContext,
): Promise<Batch> {
  const { cursor } = batch;
  const { size } = found.stats;
  const all = await linesAt(found.file, cursor.offset, size, WINDOW_BYTES[hasPatterns(options) ? 'filtered' : 'plain']);
  for (const line of all) line.text = stripVTControlCharacters(line.text);

  // An unfinished line stays ahead of the cursor, so that it is judged again once it is whole. Its id stays the same.
  const open = !isClosed && all.at(-1)?.isUnfinished ? all.at(-1) : undefined;
  const idOf = (line: Line): string => shortId([cursor.series, line.start], ID_CHARS);
  const isAsBefore = (line: Line): boolean => line.start === cursor.offset && digest(line.text) === cursor.unfinished?.words;
  const sinceMs = open && isAsBefore(open) ? (cursor.unfinished?.sinceMs ?? nowMs) : nowMs;
  const wasShown = (line: Line): boolean => isAsBefore(line) && cursor.unfinished?.isShown === true;
  const isDue = Math.abs(nowMs - sinceMs) >= UNFINISHED_MS;
  const ready = all.filter((line) => line.text && (line !== open || isDue) && !wasShown(line));

  let { roomChars } = batch;
  const lines = [...batch.lines];
  let stoppedAt: number | undefined;
  for (const line of await keep(ready, ({ text }) => text, options, signal)) {
    roomChars -= Math.min(line.text.length, MAX_LINE_CHARS) + ID_CHARS + 4;
    if (roomChars < 0 || lines.length >= MAX_LINES) {
      stoppedAt = line.start;
      break;
    }
    lines.push({ id: idOf(line), text: line.text });
  }
  const offset = stoppedAt ?? open?.start ?? all.at(-1)?.end ?? cursor.offset;
  const unfinished = open && stoppedAt === undefined ? { words: digest(open.text), sinceMs, isShown: isDue } : undefined;
  return {
    lines,
    roomChars,
    more: offset < size && unfinished === undefined && all.length > 0,
    cursor: { ...(await placeIn(found, offset)), series: cursor.series, unfinished },
  };
}
