// Work that is well past its time, and the note after a crash or downtime that says what was missed.
import type { Job } from '../../contract/jobs.ts';
import { nextOpeningMs } from '../../core/active-hours.ts';
import type { Tracked } from '../../core/check-state.ts';
import { dueMs, timingFor } from '../../core/check-timing.ts';
import { needsModel } from '../../core/checklist/check.ts';
import { dueAtMs } from '../../core/jobs/job.ts';
import { describeDowntime } from '../../core/phrases/downtime.ts';
import { MINUTE_MS } from '../../core/units.ts';
import { noteProblem } from '../alerts/problems.ts';
import type { InboxDeps } from '../alerts/routing.ts';
import { isSpendingHeld, localNow, timingOf } from '../base/index.ts';
import { trackedChecks } from '../checks/checklist.ts';
import { notBeforeMs } from '../checks/pause.ts';
import { startableJobs } from '../jobs/claim.ts';
import type { TurnDeps } from '../turns/run.ts';

type LateDeps = InboxDeps & Pick<TurnDeps, 'runs'>;

const OVERDUE_AFTER_MS = 2 * MINUTE_MS;

/** With `countsQuietHours`, a check that was missed before the quiet hours began is overdue during them too. */
export function overdueWork(
  deps: LateDeps,
  tracked: Tracked[],
  { countsQuietHours, graceMs = OVERDUE_AFTER_MS }: { countsQuietHours: boolean; graceMs?: number },
): { checks: { id: string; atMs: number }[]; jobs: { job: Job; atMs: number }[] } {
  const [heartbeat, floorMs, held] = [timingOf(deps), notBeforeMs(deps), isSpendingHeld(deps)];
  const lateBeforeMs = heartbeat.nowMs - graceMs;
  const checks = tracked.flatMap(({ check, state }) => {
    if (floorMs !== 0 || state.runId !== null || (held && needsModel(check))) return [];
    const timing = timingFor(check, heartbeat);
    const wantedMs = dueMs(check, state, countsQuietHours ? { ...timing, activeHours: null } : timing);
    const atMs = wantedMs === null ? Infinity : nextOpeningMs(timing.activeHours, wantedMs, timing.zone);
    return atMs < lateBeforeMs ? [{ id: check.id, atMs }] : [];
  });
  // Jobs that wait their turn behind others are being seen to.
  const queueMoves = deps.runs.values().some(({ row }) => row.kind === 'cron');
  return { checks, jobs: queueMoves ? [] : startableJobs(deps, lateBeforeMs).map((job) => ({ job, atMs: dueAtMs(job) })) };
}

export function reportDowntime(deps: LateDeps): void {
  const { store, clock } = deps;
  const alive = store.facts.get('alive');
  const nowMs = clock.nowMs();
  store.facts.set('alive', { atMs: nowMs, stopped: false });
  if (!alive || alive.atMs > nowMs) return;
  store.spans.add({ kind: 'down', fromAtMs: alive.atMs, toAtMs: nowMs });
  if (!deps.home.settings.read().values) return;

  const { checks, jobs } = overdueWork(deps, trackedChecks(deps), { countsQuietHours: true, graceMs: alive.stopped ? undefined : 0 });
  if (alive.stopped && checks.length + jobs.length === 0) return;
  const [checkIds, missedJobs] = [checks.map(({ id }) => id), jobs.map(({ job }) => job)];
  noteProblem(deps, 'downtime', describeDowntime(localNow(deps), alive, checkIds, missedJobs));
}
