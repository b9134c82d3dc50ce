// Whether a message matches a query. Vigil decides on the decoded message, since servers differ over charsets, accents and markup.
import type { MessageAddressObject } from 'imapflow';
import type { Query, Term } from '../../../core/checklist/mail-query.ts';
import { fold } from '../../../core/fold.ts';
import { attachmentsOf, withText } from './body.ts';
import { isVip } from './config.ts';
import { isAutoReply, isFromUser, isOwn, recipientsOf, type Head } from './heads.ts';
import { meansUser } from './query.ts';
import { search } from './session.ts';

/** How many texts one read decodes in an account. */
export const MAX_DECODED = 500;
const DECODED_AT_ONCE = 50;
const MAX_TEXT_BYTES = 20_000;
const MAX_TEXT_PARTS = 5;

/** Without soft hyphens and other unseen marks, and with one kind of apostrophe. */
const plain = (text = ''): string => fold(text.replace(/\p{Cf}/gu, '').replace(/[‘’]/g, "'"));
const peopleText = (people: MessageAddressObject[] = []): string =>
  plain(people.map(({ name = '', address = '' }) => `${name} <${address}>`).join(', '));

/** "ana" is not in "Diana". Korean, Chinese and Japanese names have no such edges. */
function hasAtWordStart(text: string, word: string): boolean {
  const spacedLetter = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (!spacedLetter.test(word.charAt(0)) || !spacedLetter.test(text.charAt(at - 1))) return true;
  return false;
}

function isInHead(term: Term, head: Head): boolean {
  const { folder, envelope: { from, subject } = {} } = head;
  if (meansUser(term)) return term.field === 'from' ? isFromUser(head) : recipientsOf(head).some((person) => isOwn(folder.account, person));
  const word = plain(term.text);
  if (term.field === 'subject') return plain(subject).includes(word);
  if (term.field === 'text') return [plain(subject), peopleText(from), peopleText(recipientsOf(head))].some((text) => text.includes(word));
  return hasAtWordStart(peopleText(term.field === 'from' ? from : recipientsOf(head)), word);
}

export const textTermsOf = ({ words }: Query): Term[] => words.flat().filter(({ field }) => field === 'text');

/** As far as its headers can tell. */
export function mayMatch({ words, vip, withoutAutoReplies }: Query, head: Head): boolean {
  if (withoutAutoReplies && isAutoReply(head)) return false;
  if (vip && !isVip(head.folder.account, head.envelope?.from?.[0]?.address)) return false;
  return words.every((group) => group.some((term) => term.field === 'text' || isInHead(term, head)));
}

/** Of some messages of the open folder. What the server finds counts too: it sees every header, and the end of a long text. */
export async function matching(query: Query, heads: Head[]): Promise<Head[]> {
  const possible = heads.filter((head) => mayMatch(query, head));
  const found = new Map(textTermsOf(query).map((term) => [term, new Set<number>()]));
  const isMatch = (head: Head): boolean =>
    query.words.every((group) => group.some((term) => found.get(term)?.has(head.uid) || isInHead(term, head)));
  const undecided = possible.filter((head) => !isMatch(head));
  for (let from = 0; from < undecided.length; from += DECODED_AT_ONCE) {
    const batch = undecided.slice(from, from + DECODED_AT_ONCE);
    const { folder } = batch[0]!;
    for (const [{ text }, uids] of found)
      for (const uid of await search(folder, { text, uid: batch.map((head) => head.uid).join() })) uids.add(uid);
    const left = batch.filter((head) => !isMatch(head));
    for (const { uid, text = '', bodyStructure } of await withText(folder, left, MAX_TEXT_BYTES, MAX_TEXT_PARTS)) {
      const decoded = plain([text.replace(/^[> ]+/gm, ''), ...attachmentsOf(bodyStructure)].join('\n'));
      for (const [term, uids] of found) if (decoded.includes(plain(term.text))) uids.add(uid);
    }
  }
  return possible.filter(isMatch);
}
