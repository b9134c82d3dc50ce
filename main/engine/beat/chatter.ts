// A model that chatters finds something new on every beat. This bounds how often one check may notify.
import { callKey, type Evidence, fingerprintOf, textOf } from '../../agent/evidence.ts';
import type { Standing } from '../../core/check-state.ts';
import { nextNamedTimeMs } from '../../core/checklist/clock-times.ts';
import { DAY_MS, HOUR_MS } from '../../core/units.ts';
import type { Context } from '../context.ts';
import { HELD_KEY } from '../inbox/held.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import { ownerOf, type Tracked } from './checklist.ts';
import type { Outcome } from './outcome.ts';

const NOTICES_A_DAY = { withCause: 25, withoutCause: 4 };
const URGENT_FACTOR = 2;
const MAX_COUNTED = 1000;
const DRAWING_NEAR_MS = 3 * HOUR_MS;

function isPlain({ key }: { key: string | null }): boolean {
  return key?.startsWith('text:') ?? false;
}

function wasSeenBefore(read: Evidence, { reads }: Standing): boolean {
  const { result } = read;
  if (!result || result.news) return result?.news?.empty ?? true;
  return reads.some((earlier) => callKey(earlier) === callKey(read) && earlier.fingerprint === fingerprintOf(result));
}

/** Whether code can see a reason for this look to find what the last one did not: the data has changed, or a time that matters has come. */
function hasCause({ row, zone }: ActiveRun, { check, state }: Tracked, evidence: Evidence[]): boolean {
  const { standing, scheduledAtMs } = state;
  if (!standing || !evidence.every((read) => wasSeenBefore(read, standing))) return true;
  const namesTimeBy = (text: string, byMs: number): boolean => (nextNamedTimeMs(text, scheduledAtMs ?? 0, zone) ?? Infinity) <= byMs;
  return namesTimeBy(check.text, row.startedAtMs) || evidence.some((read) => namesTimeBy(textOf(read), row.startedAtMs + DRAWING_NEAR_MS));
}

export function curbChatter({ store }: Context, run: ActiveRun, tracked: Tracked, { evidence, findings }: Outcome): Partial<Outcome> {
  const [finding, ...others] = findings;
  if (!finding || run.row.manual) return {};
  const sinceMs = run.row.startedAtMs - DAY_MS;
  const told = store.items
    .known(ownerOf(tracked.check), sinceMs, MAX_COUNTED)
    .filter(({ key, notifiedAtMs }) => key !== HELD_KEY && (notifiedAtMs ?? 0) > sinceMs);
  const caused = hasCause(run, tracked, evidence);
  const allowed = caused ? NOTICES_A_DAY.withCause : NOTICES_A_DAY.withoutCause;

  // Plain text is keyed by its words, so new words about the same data are most likely the open alert again.
  const earlier = tracked.state.standing?.findings.find(isPlain);
  const isRewording = !caused && earlier && isPlain(finding) && others.length === 0 && told.filter(isPlain).length >= allowed;
  return {
    findings: isRewording ? [{ ...finding, key: earlier.key }] : findings,
    noticesLeft: { usual: allowed - told.length, urgent: allowed * URGENT_FACTOR - told.length },
  };
}
