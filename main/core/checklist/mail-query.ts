// What a watch or a model asks of mail. A query that would find nothing where the user expects something is refused.
import { Failure } from '../failure.ts';

export const MAX_QUERY_CHARS = 300;

export interface Term {
  field: 'text' | 'from' | 'to' | 'subject';
  text: string;
}

export interface Query {
  /** One term of each group must match. */
  words: Term[][];
  unread?: boolean;
  flagged?: boolean;
  vip?: boolean;
  /** Leaves out an out-of-office note or a read receipt. */
  withoutAutoReplies?: boolean;
}

const withPlainQuotes = (text: string): string => text.replace(/[“”„]/g, '"');

/** Searched for as a word, such an operator would find nothing, and that would pass for an answer. */
export function hasUnknownOperator(search: string): boolean {
  const bare = withPlainQuotes(search).replace(/\b(?:from|to|subject):\s*(?:"[^"]+"|[^\s"()]+)|"[^"]*"/gi, '""');
  const operator = /^(-[\p{L}"]|[\p{L}_]+:[^/]|(from|to|subject|is|in|has|label|category|filename|cc|bcc|after|before|since):)/iu;
  // OR joins single terms, so "(a b) OR c" would be read as "a (b OR c)".
  return /\)\s*or\s|\sor\s*\(/i.test(bare) || bare.split(/[\s()]/).some((word) => word === 'NOT' || operator.test(word));
}

/** Every word or "quoted phrase" must match. People and models also write `from:`, `to:`, `subject:` and `OR`, as in a mail program. */
export function wordsOf(text: string): Term[][] {
  const groups: Term[][] = [];
  let joinsLast = false;
  const cleaned = withPlainQuotes(text).replace(/\p{Cc}/gu, ' ');
  for (const [whole, field = 'text', phrase, word = ''] of cleaned.matchAll(/(?:(from|to|subject):\s*)?(?:"([^"]+)"|([^\s"()]+))/gi)) {
    if (!/^(or|and)$/i.test(whole)) {
      const term = { field: field.toLowerCase() as Term['field'], text: phrase ?? word };
      if (joinsLast && groups.length > 0) groups.at(-1)?.push(term);
      else groups.push([term]);
    }
    joinsLast = whole.toLowerCase() === 'or';
  }
  return groups;
}

/** A watch's query. Bare, `vip`, `flagged` and `unread` are filters. In quotes or after `subject:` they are searched for. */
export function parseMailQuery(written: string): Query {
  const filters = new Set<string>();
  const rest = written.replace(
    /["“][^"”]*["”]|\b(?:from|to|subject):\s*[^\s"“]+|(?<!\S)(?:is:)?(vips?|flagged|unread|new)(?!\S)/gi,
    (whole, filter?: string) => {
      if (filter) filters.add(filter.toLowerCase().replace('vips', 'vip'));
      return filter ? ' \0 ' : whole;
    },
  );
  // `when` has a lower-case `not`, so in a checklist it is meant as an operator.
  const negates = /(?<!\S)not\s/i.test(withPlainQuotes(rest).replace(/"[^"]*"/g, '""'));
  if (negates || written.length > MAX_QUERY_CHARS || hasUnknownOperator(rest) || /\0\s+or\s|\sor\s+\0/i.test(rest)) {
    const advice = `words, "a phrase", from:, to:, subject:, vip, flagged and unread, in up to ${MAX_QUERY_CHARS} characters`;
    throw new Failure(`A watch on mail takes ${advice}. OR joins only words; for "vip OR flagged", write two checks.`, { needsUser: true });
  }
  return { words: wordsOf(rest), vip: filters.has('vip'), flagged: filters.has('flagged'), unread: filters.has('unread') };
}
