// How the text of a page, a file or a command's output becomes what a watch can judge.
import type { Reading } from '../../core/ports/sources.ts';
import { bounded, digest } from '../../core/text.ts';
import { parseJson } from '../json.ts';

export const MAX_READING_CHARS = 200_000;

export function jsonFields(json: unknown): Record<string, unknown> {
  if (Array.isArray(json)) return { count: json.length, items: json };
  return typeof json === 'object' ? { ...json } : {};
}

/** So that a change shows as a few lines. It works on the text, since parsing rounds long ids. */
function oneValueALine(json: string): string {
  let inString = false;
  return json.replace(/\\.|["{[,]|\s+/g, (token) => {
    if (token === '"') inString = !inString;
    if (inString || token === '"') return token;
    return token.trim() && `${token}\n`;
  });
}

/** `text`, `number` where the text is one, and the fields of JSON, which win. */
export function readingOf(content: string): Reading {
  const text = content.replaceAll('\r\n', '\n').trim();
  const json = parseJson(text);
  const number = /^([-+]?\d+(?:\.\d+)?) ?%?$/.exec(text)?.[1];
  const whole = json && typeof json === 'object' ? oneValueALine(text) : text;
  return {
    text: whole.length <= MAX_READING_CHARS ? whole : `${bounded(whole, MAX_READING_CHARS)}\n[digest of the whole: ${digest(whole)}]`,
    fields: { text, ...(number && { number: Number(number) }), ...jsonFields(json) },
  };
}
