// One look at what is due. Everything that Vigil does by itself starts here.
import { earliest } from '../core/check-timing.ts';
import { isHeartbeatSound, runBeat } from './beat/beat.ts';
import { isHeartbeatOff, passBeatsInBackoff, planBeat } from './beat/plan.ts';
import type { Context } from './context.ts';
import { keepHouse } from './data/housekeeping.ts';
import { assertStoreWorks } from './data/outage.ts';
import { deliverDue } from './delivery/outbox.ts';
import { keepHealthcheckAlive } from './delivery/ping.ts';
import { putOffSummaries } from './inbox/held.ts';
import { wakeItems } from './inbox/items.ts';
import { dueAtMs, startDueJobs } from './jobs/claim.ts';
import { recoverRuns } from './runs/recovery.ts';
import { followChecklist, followClock, followSettings } from './upkeep.ts';

/** Brings what is stored up to date, and starts nothing. */
export function catchUp(context: Context): void {
  assertStoreWorks(context);
  recoverRuns(context);
  followSettings(context);
  if (!context.home.settings.read().values) return;
  followClock(context);
  followChecklist(context);
}

function startBeat(context: Context, dueByMs: number): number | null {
  passBeatsInBackoff(context);
  const plan = planBeat(context, dueByMs);
  if (plan.checks.length + plan.notes.length === 0) return plan.nextAtMs;
  void runBeat(context, plan, false);
  return planBeat(context, dueByMs).nextAtMs;
}

/** Starts what was due by `dueByMs`, and returns when the next thing is due. */
export function tick(context: Context, dueByMs: number): number | null {
  const { store, clock } = context;
  catchUp(context);
  putOffSummaries(context);
  wakeItems(context);
  if (!context.home.settings.read().values) return earliest(deliverDue(context), keepHouse(context));
  startDueJobs(context, dueByMs);
  const nextBeatMs = startBeat(context, dueByMs);
  if (context.live.started) keepHealthcheckAlive(context, () => isHeartbeatOff(context) || isHeartbeatSound(context));
  const nextJob = store.jobs.nextDueAfter(dueByMs);
  const instantsMs = [nextBeatMs, nextJob && dueAtMs(nextJob), store.items.nextDueMs(), deliverDue(context), keepHouse(context)];
  return earliest(...instantsMs.map((atMs) => (typeof atMs === 'number' ? Math.max(atMs, clock.nowMs()) : null)));
}
