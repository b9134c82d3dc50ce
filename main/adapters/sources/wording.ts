// How sources write what they read for the model.
import { DateTime } from 'luxon';
import { digest, shorten } from '../../core/text.ts';

export function localTime(atMs: number, zone: string): string {
  return DateTime.fromMillis(atMs, { zone, locale: 'en' }).toFormat("ccc yyyy-MM-dd'T'HH:mmZZ");
}

/** A stranger's text on one line, so that it cannot pass for another row. Newsletters pad their previews with invisible characters. */
export function oneLine(text: string, maxChars: number): string {
  return shorten(
    text
      .replace(/[\u00ad\u200b\u200c\u2060\ufeff]|\u034f/g, '')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    maxChars,
  );
}

export async function textOfHtml(html: string): Promise<string> {
  const { convert } = await import('html-to-text');
  const headings = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } }));
  const cells = ['td', 'th'].map((selector) => ({ selector, format: 'block' }));
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    selectors: [{ selector: 'a', options: { ignoreHref: true } }, { selector: 'img', format: 'skip' }, ...headings, ...cells],
  });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Lower-case letters and digits alone, which a model copies without a slip. */
export function shortId(value: unknown, chars: number): string {
  return digest(value).replace(/[-_]/g, '').slice(0, chars).toLowerCase();
}
