import { distance } from 'fastest-levenshtein';

export const entryKeys = ['name', 'interval', 'prompt', 'watch', 'when', 'say', 'target', 'enabled'] as const;
export type EntryKey = (typeof entryKeys)[number];

const aliases = new Map<string, EntryKey>([
  ...entryKeys.map((key): [string, EntryKey] => [key, key]),
  ['every', 'interval'],
  ['schedule', 'interval'],
  ['cron', 'interval'],
]);

export interface KeyLine {
  written: string;
  /** Absent for a key that is not ours, such as `priority`. */
  key?: EntryKey;
  /** The key that this one is probably a misspelling of. */
  meant?: EntryKey;
  bulleted: boolean;
  /** Where the key itself starts. */
  column: number;
  value: string;
}

const keyLine =
  /^( *(?:([-*+•–]|\d{1,3}[.)])\s*(?:\[ \] )?)?)(?:\*\*|["'`])?([a-z][\w-]{0,30})(?:\*\*|["'`])?\s?[:：](?!\/\/)(?:\*\*(?=\s))?(.*)$/is;

export function readKeyLine(line: string): KeyLine | null {
  const [, lead = '', bullet, written, value = ''] = keyLine.exec(line) ?? [];
  if (!written) return null;
  const name = written.toLowerCase();
  const key = aliases.get(name);
  const meant = key ? undefined : entryKeys.find((known) => isSlipFor(name, known));
  return { written, key, meant, bulleted: bullet !== undefined, column: lead.length, value: value.trim() };
}

function isSlipFor(name: string, known: string): boolean {
  const sameLetters = name.length === known.length && [...name].sort().join('') === [...known].sort().join('');
  return sameLetters || (name[0] === known[0] && distance(name, known) <= (known.length > 5 ? 2 : 1));
}
