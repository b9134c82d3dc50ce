// A model that chatters finds something new on every beat. This bounds how often one check may notify.
import { callKey, type Evidence, fingerprintOf, textOf } from '../../agent/evidence.ts';
import type { Standing } from '../../core/check-state.ts';
import { nextNamedTimeMs } from '../../core/checklist/clock-times.ts';
import { DAY_MS, HOUR_MS } from '../../core/units.ts';
import { hasTextKey } from '../../core/verdict/report.ts';
import type { Context } from '../context.ts';
import { HELD_KEY } from '../inbox/held.ts';
import { ownerOf, type Tracked } from './checklist.ts';
import type { Outcome } from './outcome.ts';
import type { Setting } from './pending.ts';
import { premiseOf } from './replay.ts';

/** Looks that may notify. What one look finds makes one notification. */
const NOTICES_A_DAY = { withCause: 25, withoutCause: 4 };
const URGENT_FACTOR = 2;
const MAX_COUNTED = 1000;
const DRAWING_NEAR_MS = 3 * HOUR_MS;
/** Looks this far apart cannot chatter. */
const LONG_GAP_MS = DAY_MS / NOTICES_A_DAY.withoutCause;

function wasSeenBefore(read: Evidence, { reads }: Standing): boolean {
  const { result } = read;
  if (!result || result.news) return result?.news?.empty ?? true;
  return reads.some((earlier) => callKey(earlier) === callKey(read) && earlier.fingerprint === fingerprintOf(result));
}

/** Whether code can see a reason for this look to find what the last one did not. */
function hasCause(context: Context, setting: Setting, { check, state }: Tracked, evidence: Evidence[]): boolean {
  const { row, zone } = setting.run;
  const { standing, scheduledAtMs } = state;
  if (standing?.premise !== premiseOf(context, setting, check) || standing.status === 'unable') return true;
  if (row.startedAtMs - (scheduledAtMs ?? 0) >= LONG_GAP_MS || !evidence.every((read) => wasSeenBefore(read, standing))) return true;
  const namesTimeBy = (text: string, byMs: number): boolean => (nextNamedTimeMs(text, scheduledAtMs ?? 0, zone) ?? Infinity) <= byMs;
  return namesTimeBy(check.text, row.startedAtMs) || evidence.some((read) => namesTimeBy(textOf(read), row.startedAtMs + DRAWING_NEAR_MS));
}

export function curbChatter(context: Context, setting: Setting, tracked: Tracked, { evidence, findings }: Outcome): Partial<Outcome> {
  const { id: thisRunId, manual, startedAtMs } = setting.run.row;
  const [finding, ...others] = findings;
  if (!finding || manual) return {};
  const told = context.store.items
    .known(ownerOf(tracked.check), startedAtMs - DAY_MS, MAX_COUNTED)
    .filter(({ key, notifiedAtMs }) => key !== HELD_KEY && Math.abs(startedAtMs - (notifiedAtMs ?? 0)) < DAY_MS);
  const caused = hasCause(context, setting, tracked, evidence);
  const { standing } = tracked.state;
  const toldRunIds = new Set(told.map(({ runId }) => runId));
  const uncausedRunIds = standing?.uncausedRunIds?.filter((runId) => toldRunIds.has(runId)) ?? [];
  const isWithin = (factor: number): boolean =>
    toldRunIds.size < NOTICES_A_DAY.withCause * factor && (caused || uncausedRunIds.length < NOTICES_A_DAY.withoutCause * factor);

  // Plain text is keyed by its words, so new words about the same data are most likely the open alert again.
  const earlier = standing?.findings.find(hasTextKey);
  const isRewording =
    !caused && earlier && hasTextKey(finding) && others.length === 0 && told.filter(hasTextKey).length >= NOTICES_A_DAY.withoutCause;
  return {
    findings: isRewording ? [{ ...finding, key: earlier.key }] : findings,
    mayNotify: { usual: isWithin(1), urgent: isWithin(URGENT_FACTOR) },
    // A first look is free to tell, but has no change to show for it.
    uncausedRunIds: caused && standing ? uncausedRunIds : [...uncausedRunIds, thisRunId],
  };
}
