// Changes one value in JSON5 text. Every other character, comments included, stays as the user wrote it.
import { isDeepStrictEqual } from 'node:util';
import { type Member, memberOf, type Outline, outlineOf, parseJson5 } from './json5-outline.ts';
import { isRecord, valueAt } from './records.ts';

const splice = (text: string, start: number, end: number, insert = ''): string => text.slice(0, start) + insert + text.slice(end);
const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
const indentAt = (text: string, offset: number): string => /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const renderKey = (key: string): string => (/^[a-z_]\w*$/i.test(key) ? key : JSON.stringify(key));
const nest = (path: string[], value: unknown): unknown => path.reduceRight((inner, key) => ({ [key]: inner }), value);

/** `lineBreak` is a newline with the indentation of the line that the value starts on. */
function render(value: unknown, lineBreak: string): string {
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, inner]) => inner !== undefined && inner !== null);
  const lines = members.map(([key, inner]) => `${lineBreak}  ${renderKey(key)}: ${render(inner, `${lineBreak}  `)},`);
  return lines.length === 0 ? '{}' : `{${lines.join('')}${lineBreak}}`;
}

function append(text: string, object: Outline, key: string, value: unknown): string {
  const last = object.members?.at(-1);
  const outerIndent = indentAt(text, object.start);
  const lastHasOwnLine = last && lineStart(text, last.start) > object.start;
  const lineBreak = newlineOf(text) + (lastHasOwnLine ? indentAt(text, last.start) : `${outerIndent}  `);
  const closing = object.end - 1;
  const contentEnd = text.slice(0, closing).trimEnd().length;
  const member = `${lineBreak}${renderKey(key)}: ${render(value, lineBreak)},`;
  const appended = splice(text, contentEnd, closing, member + newlineOf(text) + outerIndent);
  return last && last.comma === null ? splice(appended, last.value.end, last.value.end, ',') : appended;
}

function remove(text: string, { start, value, comma }: Member): string {
  const cut = splice(comma === null ? text : splice(text, comma, comma + 1), start, value.end);
  const [from, to] = [lineStart(cut, start), cut.indexOf('\n', start) + 1];
  return to > 0 && cut.slice(from, to).trim() === '' ? splice(cut, from, to) : cut;
}

function changeOne(text: string, object: Outline, [key = '', ...rest]: string[], value: unknown): string {
  const member = memberOf(object, key);
  if (member && rest.length > 0 && text[member.value.start] === '{') return changeOne(text, member.value, rest, value);
  if (!member) return append(text, object, key, nest(rest, value));
  if (value === undefined) return remove(text, member);
  return splice(text, member.value.start, member.value.end, render(nest(rest, value), newlineOf(text) + indentAt(text, member.start)));
}

/** The text must hold an object. Null or undefined removes the key. */
export function withValue(text: string, path: string[], value: unknown): string {
  const current = valueAt(parseJson5(text), path);
  if (isDeepStrictEqual(current, value ?? undefined)) return text;
  if (isRecord(current) && isRecord(value)) {
    // Key by key, so that the comments inside stay.
    const keys = new Set([...Object.keys(current), ...Object.keys(value)]);
    return [...keys].reduce((edited, key) => withValue(edited, [...path, key], valueAt(value, [key])), text);
  }
  const edited = changeOne(text, outlineOf(text), path, value ?? undefined);
  // Removing a key that was written twice uncovers the other one.
  return value === null || value === undefined ? withValue(edited, path, null) : edited;
}
