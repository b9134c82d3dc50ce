// Judges a watch as far as code can: its items, its condition, or that it has changed.
import type { Run } from '../../contract/runs.ts';
import type { Finding } from '../alerts/finding.ts';
import { type Alert, isHeld, plainRules } from '../alerts/reconcile.ts';
import { earliest } from '../check-timing.ts';
import { type Check, needsModel } from '../checklist/check.ts';
import { matchesOf, pathsIn } from '../checklist/condition.ts';
import { Failure } from '../failure.ts';
import { readingIn } from '../phrases/shown.ts';
import type { MessageTranslator } from '../phrases/translate.ts';
import type { Reading } from '../ports/sources.ts';
import type { Gap } from '../ports/tools.ts';
import { compare } from '../reads/changes.ts';
import { type Read, WATCH_TOOL, wholeText } from '../reads/read.ts';
import { isSameAs, type Snapshot, snapshotOf } from '../reads/showing.ts';
import { SECOND_MS } from '../units.ts';
import { conclude } from './conclude.ts';
import { asFault, faultsOf, type Watched } from './outcome.ts';
import {
  changeFinding,
  conditionFinding,
  conditionHolds,
  isOutage,
  itemFindings,
  matchingItems,
  newMatches,
  previousFor,
  trueParts,
  turnsTrueAtMs,
  withStatusMeant,
} from './watch.ts';

/** What is known of the watch from earlier looks, and of this run. */
export interface WatchPast {
  lastSeen(key: string): Snapshot | null;
  alert: Alert | undefined;
  /** Its prompt has been asked about this incident. */
  isActive: boolean;
  wasAlert: boolean;
  run: Pick<Run, 'id' | 'manual'> & { trial: boolean };
  zone: string;
  changedTitle: string;
  /** For Vigil's own words in a finding, such as why a site is down. */
  translator: MessageTranslator;
}

type Seen = Pick<Watched, 'isCondition' | 'stillTrue' | 'holdForMs' | 'snapshots' | 'wakesModel' | 'hasNewMatch'> & { findings: Finding[] };

const CONFIRM_AFTER_MS = 30 * SECOND_MS;

function toKeep({ lastSeen }: WatchPast, key: string, text: string | null, atMs: number): NonNullable<Seen['snapshots']> {
  return (lastSeen(key)?.text ?? null) === text
    ? []
    : [[key, text === null ? null : { fingerprint: '', text, atMs, cut: false, itemIds: [] }]];
}

function seeChange(check: Check, read: Read, reading: Reading, { lastSeen, zone, run, changedTitle }: WatchPast): Seen {
  if (needsModel(check)) return { findings: [], wakesModel: true };
  const before = lastSeen(WATCH_TOOL);
  const snapshots: Seen['snapshots'] = [[WATCH_TOOL, snapshotOf(read)]];
  if (!before || isSameAs(read, before, zone))
    return { findings: [], wakesModel: false, snapshots: typeof before?.text === 'string' ? [] : snapshots };
  const stretches = before.text === null ? [] : compare({ ...before, text: before.text }, { text: wholeText(read), atMs: read.atMs }, zone);
  const finding = changeFinding(check, { text: reading.text, ...reading.fields }, stretches, {
    key: `${check.id}@${run.id}`,
    title: changedTitle,
  });
  return { findings: [finding], wakesModel: false, snapshots };
}

function seeCondition(check: Check, when: string, atMs: number, reading: Reading, past: WatchPast): Seen {
  const { lastSeen, alert, run, zone } = past;
  const previous = JSON.parse(lastSeen('previous')?.text ?? 'null') ?? undefined;
  const isTrue = conditionHolds(when, reading, previous);
  const fields = { ...reading.fields, previous };
  const matches = isTrue && reading.fault === undefined ? matchesOf(when, fields) : [];
  const next = previousFor(check, reading.fields, previous);
  const snapshots = [
    ...toKeep(past, 'previous', next && JSON.stringify(next), atMs),
    ...toKeep(past, 'matches', isTrue ? matches.join('\n') : null, atMs),
  ];
  if (!isTrue) return { findings: [], wakesModel: false, snapshots };

  const { translator } = past;
  const text = readingIn(translator, check.watch?.written)(reading.text);
  const told = { ...reading, text, fault: reading.fault && translator.message(reading.fault) };
  const asEvent = (lines: string[]): Finding => ({
    ...conditionFinding(check, told, fields, lines),
    key: `${check.id}@${run.id}`,
    event: true,
  });
  // A comparison with the last look is true of one change, and of no lasting state.
  if (pathsIn(when).some((path) => path.startsWith('previous.')))
    return { findings: [asEvent(matches)], wakesModel: true, hasNewMatch: true, snapshots };
  const isOngoing = alert?.phase === 'firing' || past.isActive;
  const before = lastSeen('matches');
  const fresh =
    isOngoing && typeof before?.text === 'string'
      ? newMatches(when, { ...before, text: before.text }, { text: matches.join('\n'), atMs }, zone)
      : [];
  const holdForMs = check.holdForMs ?? (isOutage(reading) && !run.manual ? CONFIRM_AFTER_MS : 0);
  const findings = [conditionFinding(check, told, fields, matches), ...(fresh.length > 0 ? [asEvent(fresh)] : [])];
  const wakesModel = isOngoing || run.trial || isHeld(alert, { ...plainRules, holdForMs }, atMs);
  return { findings, wakesModel, hasNewMatch: fresh.length > 0, stillTrue: true, holdForMs: wakesModel ? 0 : holdForMs, snapshots };
}

/** Each part of an `or` is news once in an incident. */
function withNewParts(seen: Seen, parts: string[], atMs: number, past: WatchPast): Seen {
  const known = (seen.stillTrue && past.lastSeen('parts')?.text?.split(' ')) || [];
  const all = seen.stillTrue ? [...new Set([...known, ...parts])] : [];
  const snapshots = [...(seen.snapshots ?? []), ...toKeep(past, 'parts', all.join(' ') || null, atMs)];
  const isNews = known.length > 0 && all.length > known.length && seen.wakesModel && !seen.hasNewMatch;
  return { ...seen, snapshots, ...(isNews && { hasNewMatch: true, findings: seen.findings.map((one) => ({ ...one, update: true })) }) };
}

function see(check: Check, read: Read, reading: Reading, past: WatchPast): Seen {
  const { when } = check;
  const items = matchingItems(check, reading);
  if (items === null && when !== undefined) {
    // That there are none cannot be shown from a part of them.
    if (reading.items && faultsOf(read).length > 0) return { findings: [], wakesModel: false, isCondition: true };
    const seen = seeCondition(check, when, read.atMs, reading, past);
    return { ...withNewParts(seen, trueParts(when, reading), read.atMs, past), isCondition: true };
  }
  if (reading.fault !== undefined) throw new Failure(reading.fault);
  if (items === null) return seeChange(check, read, reading, past);
  const findings = when === undefined && needsModel(check) ? [] : itemFindings(check, items, reading, read.atMs);
  const [ids, known] = [items.map(({ id }) => id), past.lastSeen('matches')?.text?.split('\n') ?? []];
  const snapshots = reading.news ? [] : toKeep(past, 'matches', ids.join('\n'), read.atMs);
  return { findings, snapshots, wakesModel: items.length > 0, hasNewMatch: ids.some((id) => !known.includes(id)) };
}

export function judgeByCode(check: Check, read: Read<Reading>, past: WatchPast): Watched {
  const reading = read.result;
  const unable = (gap: Gap): Watched => ({
    verdict: conclude({ basis: 'code', report: asFault(gap, 'check'), findings: [] }),
    reads: [read],
    wakesModel: false,
    // With nothing new there is nothing to lose, and a log that is not there yet gets its place.
    used: reading?.news?.empty ? [] : undefined,
  });
  if (!reading) return unable(read.error as Gap);
  try {
    const { findings, ...seen } = see(check, read, withStatusMeant(check.when, reading), past);
    const hasBacklog = reading.news?.more;
    const verdict = conclude({ basis: 'code', report: { status: 'ok', reason: null }, findings, gaps: faultsOf(read), hasBacklog });
    const lookAtMs = hasBacklog ? read.atMs + SECOND_MS : earliest(reading.lookAgainAtMs, turnsTrueAtMs(check.when, reading, read.atMs));
    const stillWants = findings.length > 0 || check.when === undefined ? undefined : [];
    // The same alert after the check was moved or switched off for a moment is no news.
    return { ...seen, verdict, reads: [read], lookAtMs, hasCause: !past.wasAlert, used: [], stillWants };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return unable({ reason: error.message, traits: error.traits });
  }
}
