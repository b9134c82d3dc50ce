import type { Job } from '../contract/jobs.ts';
import { nextOpeningMs } from '../core/active-hours.ts';
import { dueMs } from '../core/check-timing.ts';
import { MINUTE_MS } from '../core/units.ts';
import { currentChecklist, needsModel, withStates } from './beat/checklist.ts';
import { nextDueMs, notBeforeMs } from './beat/plan.ts';
import { type Context, timingOf } from './context.ts';
import { isSpendingHeld } from './first-start.ts';
import { dueAtMs, startableJobs } from './jobs/claim.ts';

const OVERDUE_AFTER_MS = 2 * MINUTE_MS;

/** With `countsQuietHours`, a check that was missed before the quiet hours began is overdue during them too. */
export function overdueWork(
  context: Context,
  { countsQuietHours }: { countsQuietHours: boolean },
): { checks: { id: string; atMs: number }[]; jobs: { job: Job; atMs: number }[] } {
  const timing = timingOf(context);
  const floorMs = notBeforeMs(context);
  const held = isSpendingHeld(context);
  const lateBeforeMs = timing.nowMs - OVERDUE_AFTER_MS;
  const checks = withStates(context, currentChecklist(context).checks).flatMap((tracked) => {
    const { check, state } = tracked;
    if (floorMs !== 0 || state.runId !== null || (held && needsModel(check))) return [];
    const wantedMs = countsQuietHours ? dueMs(check, state, { ...timing, activeHours: null }) : nextDueMs(tracked, timing, floorMs);
    const atMs = wantedMs === null ? Infinity : nextOpeningMs(timing.activeHours, wantedMs, timing.zone);
    return atMs < lateBeforeMs ? [{ id: check.id, atMs }] : [];
  });
  // Jobs that wait their turn behind others are being seen to.
  const queueMoves = context.live.runs.values().some(({ row }) => row.kind === 'cron');
  return { checks, jobs: queueMoves ? [] : startableJobs(context, lateBeforeMs).map((job) => ({ job, atMs: dueAtMs(job) })) };
}
