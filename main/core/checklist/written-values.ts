// The ways to write a value: its first line, and those that go below it.
export type WriteValue = (value: string) => string[];

export function quoted(value: string): string[] {
  const escape = (text: string): string => text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const escaped = value
    // A backslash too, so that none is taken for that of a Windows path.
    .replace(/(?![\n\r\t])[\\\p{Cc}\p{Cs}\u00a0\u202f\u200b\u2028\u2029\ufeff]|<(?=!--)|(?<=--)>/gu, escape)
    .replace(/["\n\r\t]/g, (character) => JSON.stringify(character).slice(1, -1))
    // An accent would join the last letter of the escape before it.
    .replace(/[:%]+(?=\\)|(?<=\\(?:[nrt]|u[\da-f]{4}))\p{M}+/gu, escape);
  return [`"${escaped}"`];
}

/** Plain where YAML, too, would read it as that text. */
export function readable(value: string): string[] {
  if (/[^\P{C}\n]|<!--|-->/u.test(value)) return quoted(value);
  if (value.includes('\n')) return ['|-', ...value.split('\n')];
  if (/^[\p{L}\d]/u.test(value) && !/:(\s|$)|\s(#|$)|^(true|false|null|[\d.]+)$/i.test(value)) return [value];
  return value.includes('\\') ? [`'${value.replaceAll("'", "''")}'`] : quoted(value);
}
