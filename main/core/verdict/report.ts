// The `report` call that ends a beat.
import { DateTime } from 'luxon';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import { digest, shorten } from '../text.ts';
import { describeIssues } from '../tool.ts';
import { isLooping, readReply, withoutReasoning } from './reply.ts';

export interface Finding {
  key: string;
  title: string;
  body: string;
  urgent: boolean;
  /** When it stops mattering, as when its meeting is over. */
  expiresAtMs: number | null;
}

export interface Verdict {
  status: 'ok' | 'alert' | 'unable' | 'escalate' | 'none';
  reason: string | null;
  findings: Finding[];
  holdsUntil: number | 'change' | null;
  /** It is an alert only because findings came with an all-clear. */
  saidOk?: boolean;
}

const MAX_TITLE_CHARS = 200;
const MAX_BODY_CHARS = 16_000;

const optionalText = z.union([z.string(), z.number().transform(String)]).nullish();
const givenFinding = z.object({
  key: optionalText,
  title: optionalText,
  body: optionalText,
  urgent: z.unknown().optional(),
  until: z.unknown().optional(),
});
const entrySchema = z.object({
  id: z.string(),
  status: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['ok', 'alert', 'unable', 'escalate', 'none'])),
  reason: optionalText,
  findings: z.preprocess(asList, z.array(givenFinding).max(200)).nullish(),
  holdsUntil: z.unknown().optional(),
});
const reportSchema = z.object({ checks: z.preprocess(asList, z.array(entrySchema)) });
type Entry = z.infer<typeof entrySchema>;

/** Models also give a list as its one item, or as JSON inside a string. */
function asList(given: unknown): unknown[] {
  return [given].flat().flatMap((item) => {
    try {
      return typeof item === 'string' && /^\s*[[{]/.test(item) ? JSON.parse(item) : item;
    } catch {
      return item;
    }
  });
}

/** A short text is its own title. A longer one is all body, and shows its first line as the title. */
export function titled(text: string): { title: string; body: string } {
  return text.length <= MAX_TITLE_CHARS && !text.includes('\n') ? { title: text, body: '' } : { title: '', body: text };
}

/** Findings with no key of their own are keyed by their words. */
export function textKey(text: string): string {
  return `text:${digest(text.toLowerCase().replace(/\s+/g, ' ').trim())}`;
}

export function hasTextKey({ key }: { key: string | null }): boolean {
  return key?.startsWith('text:') ?? false;
}

export function findingFromText(text: string, key = textKey(text)): Finding {
  return { key, ...titled(shorten(text, MAX_BODY_CHARS)), urgent: false, expiresAtMs: null };
}

function instantMs(value: unknown, zone: string): number | null {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d/.test(value)) return null;
  const time = DateTime.fromISO(value.trim().replace(' ', 'T'), { zone });
  return time.isValid ? time.toMillis() : null;
}

function findingsOf(entry: Entry, zone: string): Finding[] {
  const findings = (entry.findings ?? []).flatMap((given): Finding[] => {
    const title = withoutReasoning(given.title ?? '');
    const body = withoutReasoning(given.body ?? '');
    const words = `${title}\n${body}`.trim();
    if (words === '' || readReply(words, false).kind === 'quiet') return [];
    if (isLooping(body) && isLooping(title + body.slice(0, 1000))) throw new Failure('A finding repeats itself without end.');
    if (/^title ?\d*\nbody ?\d*$/i.test(words)) throw new Failure('A finding holds only the names of its fields. Say what was found.');
    return [
      {
        key: shorten(given.key?.trim() || textKey(words), 200),
        title: shorten(title.replace(/\s+/g, ' '), MAX_TITLE_CHARS),
        body: shorten(title.length > MAX_TITLE_CHARS ? words : body, MAX_BODY_CHARS),
        urgent: given.urgent === true || given.urgent === 'true',
        expiresAtMs: instantMs(given.until, zone),
      },
    ];
  });
  return findings.length === 0 && entry.status === 'alert' && entry.reason?.trim() ? [findingFromText(entry.reason.trim())] : findings;
}

function verdictOf(entry: Entry, zone: string): Verdict {
  const findings = findingsOf(entry, zone);
  if (entry.status === 'alert' && findings.length === 0) throw new Failure(`"${entry.id}" is an alert but has no finding with a title.`);
  const saysChange = typeof entry.holdsUntil === 'string' && entry.holdsUntil.trim().toLowerCase() === 'change';
  const saidOk = findings.length > 0 && (entry.status === 'ok' || entry.status === 'none');
  return {
    // An alert is never swallowed for carrying the wrong status.
    status: saidOk ? 'alert' : entry.status,
    saidOk,
    reason: entry.reason ? shorten(withoutReasoning(entry.reason), 500) : null,
    findings,
    holdsUntil: saysChange ? 'change' : instantMs(entry.holdsUntil, zone),
  };
}

const gravity: Verdict['status'][] = ['none', 'ok', 'alert', 'unable', 'escalate'];

/** A model may give one entry for each line of a check. The gravest status and the soonest limit count. */
function merge(first: Verdict, second: Verdict): Verdict {
  const graver = gravity.indexOf(second.status) > gravity.indexOf(first.status) ? second : first;
  const limits = [first.holdsUntil, second.holdsUntil];
  const instantsMs = limits.filter((limit) => typeof limit === 'number');
  const holdsUntil = limits.includes(null) ? null : instantsMs.length > 0 ? Math.min(...instantsMs) : 'change';
  return { ...graver, findings: [...first.findings, ...second.findings], holdsUntil };
}

/** The verdicts for `checkIds`. Throws a `Failure` that tells the model what is wrong. */
export function readReport(args: unknown, checkIds: string[], zone: string): Map<string, Verdict> {
  const parsed = reportSchema.safeParse(args);
  if (!parsed.success) throw new Failure(shorten(describeIssues(parsed.error), 400));
  const verdicts = new Map<string, Verdict>();
  const strays: Finding[] = [];
  for (const entry of parsed.data.checks) {
    const id =
      checkIds.find((known) => known === entry.id) ?? checkIds.find((known) => known.toLowerCase() === entry.id.trim().toLowerCase());
    if (id === undefined) {
      strays.push(...findingsOf(entry, zone));
      continue;
    }
    const [earlier, verdict] = [verdicts.get(id), verdictOf(entry, zone)];
    verdicts.set(id, earlier ? merge(earlier, verdict) : verdict);
  }
  // An alert is never swallowed for carrying an id that the model made up.
  const adopterId = checkIds.find((id) => !verdicts.has(id)) ?? checkIds[0];
  if (strays.length > 0 && adopterId !== undefined) {
    const given = verdicts.get(adopterId);
    const adopted: Verdict = { status: 'alert', reason: null, findings: strays, holdsUntil: null };
    verdicts.set(
      adopterId,
      given ? merge(given, adopted) : { ...adopted, status: 'unable', reason: 'The model reported under an id that is no check.' },
    );
  }
  return verdicts;
}
