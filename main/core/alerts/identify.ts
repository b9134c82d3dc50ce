// Which matter each of a model's findings is about. Its keys are only a hint: what it was shown decides.
import type { Item } from '../../contract/inbox.ts';
import { fold } from '../fold.ts';
import type { ReadItem } from '../ports/tools.ts';
import { digest } from '../text.ts';
import { asPlainText, type Finding, itemKey, withLines } from './finding.ts';

export type Reported = Finding & { item?: string };
type Words = Pick<Item, 'title' | 'body'>;
export type Told = Words & Pick<Item, 'event'> & { key: string; firing: boolean };

export interface Shown {
  /** Mails, entries and log lines. */
  items: ReadItem[];
  newItems: ReadItem[];
  text: string;
  /** The reads as they are now, with none of code's words around them. */
  wholeText: string;
  /** What is new since the last look, beyond moving numbers. */
  addedText: string;
  /** The reads that have no earlier one to be compared with. */
  firstSeenText: string;
  /** Tells this change from an earlier one in the same words. It is the same when a look is tried again. */
  changeId: string;
  changed: boolean;
  /** All that it saw is new things, so it cannot have found a lasting condition. */
  onlyNews: boolean;
  /** The reads, the check's text or the clock give this look a reason to find what the last did not. */
  hasCause: boolean;
}

const MAX_ITEMS_NAMED = 5;
const wordsOf = ({ title, body }: Words): string => `${title}\n${body}`;
const tokensOf = (text: string): Set<string> => new Set(fold(text).match(/[\p{L}\p{N}]*\p{N}[\p{L}\p{N}:]*|[a-z]{4,}|[^\P{L}a-z]{2,}/gu));

/** Whether `words` name something that stands in `source`, and in none of `earlier`. */
export function namesSomethingIn(source: string, words: string, earlier = ''): boolean {
  return tokensOf(words).difference(tokensOf(earlier)).intersection(tokensOf(source)).size > 0;
}

/** Whether all that it names stands in one line that was there before, and in none that is new. */
function quotesOldLine(finding: Finding, { wholeText, addedText }: Shown): boolean {
  const named = tokensOf(wordsOf(finding)).intersection(tokensOf(wholeText));
  const hasLine = (text: string): boolean => text.split('\n').some((line) => named.isSubsetOf(tokensOf(line)));
  return named.size > 1 && !hasLine(addedText) && hasLine(wholeText);
}

/** After a look that failed, what it told is shown again. The title is that item's once more, unless it fits a new one as well. */
function retoldItemOf({ title }: Reported, { items, newItems }: Shown, told: Told[]): ReadItem | undefined {
  const fit = (item: ReadItem): number => tokensOf(title).intersection(tokensOf(item.title)).size;
  const retold = items.find((item) => told.some((one) => one.title === title && one.key === itemKey(item)));
  return retold && newItems.every((other) => other.id === retold.id || fit(other) < fit(retold)) ? retold : undefined;
}

function itemOf(finding: Reported, shown: Shown, told: Told[]): ReadItem | undefined {
  const { items, newItems } = shown;
  const isFiring = told.some(({ key, firing }) => firing && key === finding.key);
  const cited = `${finding.item?.replace(/^\[|\]$/g, '')} ${finding.key}`;
  const byId = items.filter(({ id }) => id === finding.item || (id.length > 3 && cited.includes(id)));
  const subjectOf = ({ fields, title }: ReadItem): string => fold(String(fields.subject ?? fields.title ?? title));
  const bySubject = newItems.filter((item) => !isFiring && subjectOf(item).length > 3 && fold(finding.title).includes(subjectOf(item)));
  return (
    byId.toSorted((a, b) => b.id.length - a.id.length)[0] ??
    bySubject.toSorted((a, b) => subjectOf(b).length - subjectOf(a).length)[0] ??
    retoldItemOf(finding, shown, told)
  );
}

function naming(finding: Finding, items: ReadItem[]): Finding {
  const unnamed = items.filter(({ title }) => !namesSomethingIn(title, wordsOf(finding)));
  const isNamed = unnamed.length < items.length || items.length > MAX_ITEMS_NAMED;
  return isNamed
    ? finding
    : withLines(
        finding,
        unnamed.map(({ title }) => asPlainText(title)),
      );
}

function identifyOne(
  { item: _cited, ...finding }: Reported,
  item: ReadItem | undefined,
  shown: Shown,
  told: Told[],
  free: Told[],
): Finding {
  const same = told.find(({ key }) => key === finding.key) ?? told.find((known) => wordsOf(known) === wordsOf(finding));
  const sameEvent = same?.event ? same : told.find(({ event, title }) => event && title !== '' && title === finding.title);
  const isOld = same?.firing || (sameEvent !== undefined && !finding.update && quotesOldLine(finding, shown));
  const isOfNews = !isOld && shown.onlyNews && shown.addedText !== '';
  // An item that is not new may have been told under the model's own key.
  if (item && (shown.newItems.includes(item) || same?.key !== finding.key))
    return { ...naming(finding, [item]), key: itemKey(item), event: true, update: false };
  if (isOfNews) {
    const [only, ...others] = shown.newItems;
    if (only && others.length === 0) return { ...naming(finding, [only]), key: itemKey(only), event: true, update: false };
    const ofChange = `@${digest(only ? shown.newItems.map(({ id }) => id) : shown.changeId)}`;
    // A look that is tried again is shown the same change, and its model may choose another key.
    const key = sameEvent?.key.endsWith(ofChange) ? sameEvent.key : finding.key + ofChange;
    return { ...naming(finding, shown.newItems), key, event: true, update: false };
  }
  const known = same ?? sameEvent;
  if (known) {
    const unseenText = `${shown.addedText}\n${shown.firstSeenText}`;
    const update =
      shown.changed &&
      ((finding.update === true && (shown.addedText !== '' || wordsOf(finding) !== wordsOf(known))) ||
        namesSomethingIn(unseenText, wordsOf(finding), wordsOf(known)));
    if (known.event && update)
      return { ...finding, key: `${finding.key}@${digest([wordsOf(finding), shown.changeId])}`, event: true, update: false };
    return { ...finding, key: known.key, event: known.event, update };
  }
  // With the same facts as before, new words that point to nothing new in them are an earlier finding again.
  const isRewording = !shown.hasCause && !namesSomethingIn(shown.text, finding.title || finding.body, told.map(wordsOf).join('\n'));
  // One that is over, or was an event, must also share a word with it.
  const index = isRewording ? free.findIndex((one) => one.firing || namesSomethingIn(wordsOf(one), wordsOf(finding))) : -1;
  const [earlier] = index < 0 ? [] : free.splice(index, 1);
  return { ...finding, key: earlier?.key ?? finding.key, event: earlier?.event, update: false };
}

/** `told` is what the check has told lately or keeps open, newest first. Findings about one matter become one. */
export function identify(reported: Reported[], shown: Shown, told: Told[]): Finding[] {
  const isRepeated = ({ key }: Told): boolean => reported.some((finding) => finding.key === key);
  // A model that keeps its keys has not brought back under a new one what was over.
  const keepsKeys = told.some(isRepeated);
  const free = told.filter((one) => !isRepeated(one) && (one.firing || !keepsKeys)).sort((a, b) => Number(b.firing) - Number(a.firing));
  const byKey = new Map<string, Finding>();
  const items = reported.map((one) => itemOf(one, shown, told));
  // A finding that cites no item is not about one that another cites.
  const uncited = { ...shown, newItems: shown.newItems.filter((item) => !items.includes(item)) };
  for (const [index, one] of reported.entries()) {
    const finding = identifyOne(one, items[index], items[index] ? shown : uncited, told, free);
    const first = byKey.get(finding.key);
    const merged = first && wordsOf(first) !== wordsOf(finding) ? withLines(first, [finding.title, finding.body]) : finding;
    byKey.set(finding.key, { ...merged, urgent: finding.urgent || first?.urgent === true });
  }
  return [...byKey.values()];
}
