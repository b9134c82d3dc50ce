// A check that could not be done is tried again with backoff, and becomes one problem.
import type { CheckState } from '../../core/check-state.ts';
import { earliest, regularDueMs } from '../../core/check-timing.ts';
import type { Check } from '../../core/checklist/check.ts';
import { nextNamedTimeMs } from '../../core/checklist/clock-times.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../core/units.ts';
import { type Context, say, timingOf } from '../context.ts';
import { clearProblem, raiseProblem } from '../inbox/problems.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import { isSound, type Outcome, type Trouble } from './outcome.ts';

const IN_A_ROW_BEFORE_TELLING = 3;
/**
 * A provider is asked again at the next whole multiple of these. Each divides the next, so checks that fail together retry in
 * one turn, and one that began to fail later, because its verdict stood, never waits longer than the others.
 */
const PROVIDER_RETRY_STEPS_MS = [1, 2, 10, 30, 60].map((minutes) => minutes * MINUTE_MS);
const FIRST_STEP_WHEN_USER_MUST_ACT = 3;
/** Checks and jobs share it. */
export const BUDGET_PROBLEM = 'failing:budget';

function retryAtMs(context: Context, check: Check, state: CheckState, { cause, needsUser, retryAfterMs = 0 }: Trouble): number {
  const timing = timingOf(context);
  const backoffMs = (firstMs: number, longestMs: number): number => Math.min(firstMs * 2 ** (state.failures - 1), longestMs);
  // A provider that keeps rejecting is asked less often than the check is due.
  if (cause === 'model') {
    const stepMs = PROVIDER_RETRY_STEPS_MS[state.failures - 1 + (needsUser ? FIRST_STEP_WHEN_USER_MUST_ACT : 0)] ?? HOUR_MS;
    return Math.max((Math.floor(timing.nowMs / stepMs) + 1) * stepMs, timing.nowMs + Math.ceil(Math.min(retryAfterMs, DAY_MS)));
  }
  const costsNothing = state.last?.basis === 'code' || cause === 'budget';
  const waitMs = needsUser ? (costsNothing ? HOUR_MS : 4 * HOUR_MS) : backoffMs(costsNothing ? MINUTE_MS : 5 * MINUTE_MS, DAY_MS);
  return Math.min(timing.nowMs + waitMs, Math.max(regularDueMs(check, state, timing) ?? Infinity, timing.nowMs + 1));
}

/** An early look that fails is tried again, but starts no backoff: that could put off the regular beat, which is near. */
export function planRetry(
  context: Context,
  run: ActiveRun,
  check: Check,
  { before, state }: Record<'before' | 'state', CheckState>,
  trouble: Trouble,
): Partial<CheckState> {
  const timing = timingOf(context);
  const wasEarlyLook = before.failures === 0 && before.scheduledAtMs === state.scheduledAtMs && !run.row.manual;
  const beatIsNear = (regularDueMs(check, state, timing) ?? Infinity) <= timing.nowMs + HOUR_MS;
  if (!wasEarlyLook || !beatIsNear || trouble.needsUser || trouble.retryAfterMs)
    return { retryAtMs: retryAtMs(context, check, state, trouble) };
  const waitMs = before.last && isSound(before.last) ? MINUTE_MS : 5 * MINUTE_MS;
  return { failures: 0, lookAtMs: earliest(state.lookAtMs, timing.nowMs + waitMs) };
}

function wasClearedToday({ store, clock }: Context, key: string): boolean {
  const last = store.items.withKey('problem', key);
  return last !== undefined && last.looksAbsent > 0 && Math.abs(clock.nowMs() - last.createdAtMs) < DAY_MS;
}

/** Returns the key of the problem that the check now keeps open. */
export function trackTrouble(context: Context, run: ActiveRun, { check, result, trouble }: Outcome, state: CheckState): string | null {
  const { id } = check;
  if (!trouble) {
    if (state.unreadLooks < IN_A_ROW_BEFORE_TELLING || nextNamedTimeMs(check.text, run.row.startedAtMs, run.zone) !== null) return null;
    const key = `unread:${id}`;
    raiseProblem(context, key, {
      title: say(context, 'readsNothing', { id }),
      body: say(context, 'readsNothingDetail'),
      mendAt: 'checklist',
      runId: run.row.id,
    });
    return key;
  }
  const key = `failing:${trouble.cause}`;
  // A model that wavers between `unable` and a verdict would raise the problem anew at every other look.
  const wavers = result.basis !== 'code' && trouble.cause === `check:${id}` && wasClearedToday(context, key);
  if ((!trouble.needsUser || wavers) && state.failures < IN_A_ROW_BEFORE_TELLING) return state.problemKey;
  const titleKeys = { model: 'modelFailing', 'no-model': 'needsModel', budget: 'budgetReached' } as const;
  const title = say(context, titleKeys[trouble.cause as keyof typeof titleKeys] ?? 'couldNotCheck', { id });
  raiseProblem(context, key, {
    title,
    body: result.reason ?? '',
    mendAt: check.watch && result.basis === 'code' && trouble.cause !== 'no-model' ? 'checklist' : 'settings',
    runId: run.row.id,
  });
  return key;
}

/** Clears a problem once no check keeps it open. */
export function releaseProblem(context: Context, key: string | null): void {
  if (key !== null && !context.store.checks.all().some(({ problemKey }) => problemKey === key)) clearProblem(context, key);
}
