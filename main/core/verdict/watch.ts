// What code alone makes of a watch's reading.
import { asPlainText, type Finding, findingFromText, itemKey, withLines } from '../alerts/finding.ts';
import { earliest } from '../check-timing.ts';
import { type Check, needsModel } from '../checklist/check.ts';
import { compileWhen, evaluateWhen, fillSay, pathsIn, thresholdsOf } from '../checklist/condition.ts';
import { Evaluation } from '../checklist/evaluation.ts';
import { lookUp } from '../checklist/fields.ts';
import { type Expression, walk } from '../checklist/when-syntax.ts';
import { Failure } from '../failure.ts';
import { maskNumbers } from '../noise.ts';
import type { Reading } from '../ports/sources.ts';
import type { ReadItem } from '../ports/tools.ts';
import { compare, type Dated, describeChanges, newLines, type Stretch } from '../reads/changes.ts';
import { digest, shorten } from '../text.ts';
import { MINUTE_MS } from '../units.ts';

type Fields = Record<string, unknown>;

/** Past this many, the items of one look make one finding. */
const MAX_SEPARATE_ITEMS = 20;
const MAX_LINES_NAMED = 30;
/** For this long after its start, a meeting is still worth a notification. */
const WORTH_JOINING_MINUTES = 15;
/** The fields that say whether a read worked. Any other is false for want of data when it did not. */
const outcomeFields = ['status', 'httpStatus', 'exitCode', 'exists', 'open', 'trusted'];

export function isOutage({ unreachable, fault, fields }: Reading): boolean {
  return unreachable === true || (fault !== undefined && Number(fields.httpStatus) >= 500);
}

const isNumbers = (node: Expression): boolean =>
  node.kind === 'list' ? node.parts.every(isNumbers) : node.kind === 'value' && typeof node.value === 'number';

/** A health page's own `status`, such as "ok", gives way to the HTTP one where the condition compares it with numbers alone. */
export function withStatusMeant(when: string | undefined, reading: Reading): Reading {
  const { status, httpStatus } = reading.fields;
  if (when === undefined || httpStatus === undefined || typeof status === 'number' || /^\d+$/.test(String(status))) return reading;
  const isStatus = (node: Expression): boolean => node.kind === 'path' && node.path === 'status';
  const uses = walk(compileWhen(when)).flatMap((node) => ('parts' in node && node.parts.some(isStatus) ? [node.parts] : []));
  const meansHttp = uses.length > 0 && uses.every((parts) => parts.some(isNumbers));
  return meansHttp ? { ...reading, fields: { ...reading.fields, status: httpStatus } } : reading;
}

/** Throws a `Failure` where the condition cannot be decided. */
export function conditionHolds(when: string | undefined, { fields, fault, unreachable }: Reading, previous?: Fields): boolean {
  try {
    // To `status >= 400`, no answer is the worst status, not the lowest. Only a condition that names 0 means the 0.
    const worst = unreachable && 'httpStatus' in fields && !/\b0\b/.test(when ?? '') && { status: 599, httpStatus: 599 };
    const holds = when !== undefined && evaluateWhen(when, { ...fields, ...worst, ...(previous && { previous }) });
    if (
      fault === undefined ||
      holds ||
      pathsIn(when ?? '').some((path) => outcomeFields.includes(path) && typeof fields[path] !== 'string')
    )
      return holds;
  } catch (error) {
    if (fault === undefined) throw error;
  }
  // That the site is down says more than that a field is missing.
  throw new Failure(fault);
}

/** Null when the reading is not one of items, or when the condition is that there are none. */
export function matchingItems({ when }: Check, reading: Reading): ReadItem[] | null {
  const { items, fault } = reading;
  if (!items || fault !== undefined) return null;
  if (when === undefined) return reading.news ? items : null;
  const paths = pathsIn(when);
  const counts = paths.includes('count');
  if (items.length === 0) return counts && paths.length === 1 ? null : [];
  if (counts && !evaluateWhen(when, reading.fields)) return [];
  return items.filter(({ fields }) => evaluateWhen(when, { ...fields, ...(counts && { count: reading.fields.count }) }));
}

function listed(lines: string[]): string[] {
  const rest = lines.length - MAX_LINES_NAMED;
  return [
    ...lines.slice(0, MAX_LINES_NAMED).map((line) => `- ${asPlainText(shorten(line.trim(), 300))}`),
    ...(rest > 0 ? [`- +${rest}`] : []),
  ];
}

function saying({ say, id, when }: Check, fields: Fields, key: string, otherwise = `${id}: ${when}`): Finding {
  return findingFromText(say === undefined ? otherwise : fillSay(say, fields, when), key);
}

export function itemFindings(check: Check, items: ReadItem[], reading: Reading, nowMs: number): Finding[] {
  const [first] = items;
  const countsThem = [check.say ?? '', (check.when ?? '').replace(/count *(?:> *0|>= *1)\b/, '')].some((text) =>
    pathsIn(text).includes('count'),
  );
  if (first && items.length > 1 && (countsThem || items.length > MAX_SEPARATE_ITEMS)) {
    const finding = saying(
      check,
      { ...first.fields, count: items.length },
      `items:${digest(items.map(({ id }) => id))}`,
      `${check.id}: ${items.length}`,
    );
    return [{ ...withLines(finding, listed(items.map(({ title }) => title))), event: true }];
  }
  return items.map((item) => {
    const finding = saying(check, { text: reading.text, ...item.fields }, itemKey(item), item.title);
    const isNamed = `${finding.title}${finding.body}`.includes(item.title);
    const { minutesUntil } = item.fields;
    const expiresAtMs = typeof minutesUntil === 'number' ? nowMs + (minutesUntil + WORTH_JOINING_MINUTES) * MINUTE_MS : null;
    return { ...withLines(finding, isNamed ? [] : [asPlainText(item.title)]), event: true, expiresAtMs };
  });
}

/** It says what was read and what came back, or what matched. */
export function conditionFinding(check: Check, reading: Reading, fields: Fields, matches: string[]): Finding {
  const finding = saying(check, { text: reading.text, ...fields }, check.id);
  const isAddress = check.watch?.kind === 'url' || check.watch?.kind === 'tcp';
  const cause = reading.fault ?? (reading.unreachable ? reading.text : '');
  // Other people may be its target, and an address's query or password is nothing for them.
  const read = isAddress ? (check.watch?.written ?? '').replace(/(?<=\/\/)[^/]*@|[?#]\S*/g, '') : '';
  const unsaid = (line: string): boolean => line !== '' && !`${finding.title}${finding.body}`.includes(line.trim());
  return withLines(finding, [...[read, isAddress ? cause : ''].filter(unsaid).map(asPlainText), ...listed(matches.filter(unsaid))]);
}

export function changeFinding(check: Check, fields: Fields, stretches: Stretch[], { key, title }: { key: string; title: string }): Finding {
  const { text, rest } = describeChanges(stretches, { maxChars: 4000, contextLines: 0 });
  const lines = ['```diff', text.replaceAll('```', "'''"), ...(rest > 0 ? [`… +${rest}`] : []), '```'];
  return { ...withLines(saying(check, fields, key, title), text === '' ? [] : lines), event: true };
}

const topOf = (path: string): string => /^[^.[]*/.exec(path)?.[0] ?? '';
const pathsOf = ({ when, say, recovered }: Check): string[] => [when, say, recovered].flatMap((text) => pathsIn(text || ''));

/** Undefined when all of it is needed: for a model, a command, or to see a change. */
export function fieldsNeededBy(check: Check): string[] | undefined {
  if (needsModel(check) || check.when === undefined || check.run) return undefined;
  return [...new Set(pathsOf(check).map((path) => topOf(path.replace(/^previous\./, ''))))];
}

/** What the next look needs as `previous`. A field that this look lacks keeps its last value. */
export function previousFor(check: Check, fields: Fields, previous?: Fields): Fields | null {
  const names = pathsOf(check).flatMap((path) => (path.startsWith('previous.') ? topOf(path.slice('previous.'.length)) : []));
  return names.length === 0 ? null : Object.fromEntries(names.map((name) => [name, lookUp(fields, name) ?? previous?.[name]]));
}

/** A line whose numbers have moved is the same match, unless they are what tells it apart: a time, or the number of a build. */
export function newMatches(when: string, before: Dated, after: Dated, zone: string): string[] {
  const mask = when.includes('[*]') ? String : maskNumbers;
  return newLines(compare(before, after, zone), (line) => (/\d\d:\d\d|#\d/.test(line) ? line : mask(line)));
}

/** When the next meeting comes within the minutes that the condition names. */
export function turnsTrueAtMs(when: string | undefined, { items = [] }: Reading, nowMs: number): number | null {
  const limits = when === undefined ? [] : thresholdsOf(when).filter(({ path }) => path === 'minutesUntil');
  const waitsMin = limits
    .flatMap(({ value }) => items.map(({ fields }) => Number(fields.minutesUntil) - value))
    .filter((minutes) => minutes >= 0);
  return earliest(...waitsMin.map((minutes) => nowMs + Math.max(minutes, 1) * MINUTE_MS));
}

/** For words that must be said even when a field that they name is missing. */
export function fillSayOrNot(say: string, fields: Fields): string {
  try {
    return fillSay(say, fields);
  } catch {
    return say;
  }
}

/** Which of the parts that `or` joins are true. Slow and then down are two things to hear of. */
export function trueParts(when: string, { fields, unreachable }: Reading): string[] {
  const whole = compileWhen(when);
  const isTrue = (part: Expression): boolean => {
    try {
      return new Evaluation(unreachable ? { ...fields, status: 599 } : fields).decide(part) !== null;
    } catch {
      return false;
    }
  };
  return whole.kind === 'or' ? whole.parts.filter(isTrue).map(digest) : [];
}
