// Where a watch has got to in a log. The file is known by its inode and by the bytes before the place, since its name changes.
import { z } from 'zod';
import { digest } from '../../../core/text.ts';
import { parseJson } from '../../json.ts';
import { readBytes } from '../files/bytes.ts';
import type { FoundFile } from '../files/folder.ts';

const MARK_BYTES = 256;
export const MAX_FORMER_FILES = 4;

const placeSchema = z.object({
  /** Null while there has been no file. */
  inode: z.number().nullable(),
  /** Its name as it was. A link may lead elsewhere by now. */
  file: z.string().optional(),
  offset: z.number(),
  mark: z.string(),
  /** The file's date and size as they were. */
  modifiedMs: z.number(),
  size: z.number(),
});

const fileCursorSchema = placeSchema.extend({
  /** Changes with each file, so that with a line's offset it names that line alone. */
  series: z.string(),
  /** The last line, while it has no line break. */
  unfinished: z.object({ words: z.string(), sinceMs: z.number(), isShown: z.boolean() }).optional(),
});

const cursorSchema = fileCursorSchema.extend({
  /** The places in the files before this one, newest first. Each process of a program writes there until it has opened the new one. */
  former: z.array(fileCursorSchema).optional(),
  /** What lay beside the log and has been dealt with. */
  seen: z.array(z.string()).optional(),
  /** The user has heard that this log is replaced without a copy. */
  leavesNoCopy: z.boolean().optional(),
});

export type LogCursor = z.infer<typeof cursorSchema>;
export type FileCursor = z.infer<typeof fileCursorSchema>;
type Place = z.infer<typeof placeSchema>;

export const parseCursor = (text: string | null): LogCursor | null => cursorSchema.safeParse(parseJson(text ?? '')).data ?? null;

export function fileCursorOf({ former: _former, seen: _seen, leavesNoCopy: _leavesNoCopy, ...place }: LogCursor): FileCursor {
  return place;
}

export async function markAt(file: string, offset: number): Promise<string> {
  const start = Math.max(0, offset - MARK_BYTES);
  return digest((await readBytes(file, start, offset - start)).toString('base64'));
}

export async function placeIn(found: FoundFile | null, offset: number): Promise<Place> {
  if (!found) return { inode: null, offset: 0, mark: '', modifiedMs: 0, size: 0 };
  const { file, stats } = found;
  return { inode: stats.ino, file, offset, mark: await markAt(file, offset), modifiedMs: stats.mtimeMs, size: stats.size };
}
