import type { SourceHost } from '../../../core/ports/sources.ts';
import type { Reply } from '../../http/request.ts';
import { parseJson } from '../../json.ts';
import { videoNote } from './captions.ts';

/** What a reply says, as text: a page's words, a feed's entries, or JSON without its indentation. Null when it is not text. */
export async function documentText(reply: Reply, part: 'whole' | 'content', host: SourceHost): Promise<string | null> {
  const type = reply.headers.get('content-type')?.toLowerCase() ?? '';
  const text = reply.text.trim();
  if (text.includes('\0') || /^(audio|video|image)\/|^application\/pdf/.test(type)) return null;
  if (parseJson(text) !== undefined)
    return text
      .split('\n')
      .map((line) => line.trim())
      .join('');

  // Servers often give a feed the wrong type, so its opening decides.
  const opening = text.slice(0, 2000);
  const isPage = /<(!doctype html|html)[\s>]/i.test(opening.split(/<(?:rss|feed|rdf:RDF)[\s>]/, 1)[0] ?? '');
  if (!isPage && /<(rss|feed|rdf:RDF)[\s>]/.test(opening)) {
    const { feedEntries, describeEntry } = await import('./feed.ts');
    const entries = feedEntries(reply);
    const notes = entries?.some(({ isVideo }) => isVideo) ? [await videoNote(host)] : [];
    if (entries) return [...notes, ...entries.map((entry) => describeEntry(entry, 400))].join('\n') || 'The feed has no entries.';
  }
  const isHtml = type.includes('html') ? text.includes('<') : isPage && !type;
  return isHtml ? (await import('./html.ts')).htmlText(text, reply.url, part) : text;
}
