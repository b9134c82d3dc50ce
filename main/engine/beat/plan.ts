// May the heartbeat run, and what is due?
import { isActive } from '../../core/active-hours.ts';
import { canJoinBeat, dueMs, earliest, intervalMs, scheduledInstantMs, type Timing, withinHours } from '../../core/check-timing.ts';
import type { Note } from '../../core/ports/store.ts';
import { type Context, settingsOf, timingOf } from '../context.ts';
import { isSpendingHeld } from '../first-start.ts';
import { currentChecklist, needsModel, type Tracked, withStates } from './checklist.ts';
import { notesInUse } from './notes.ts';

export interface Plan {
  checks: Tracked[];
  notes: Note[];
  /** The soonest that anything idle is due. It lies in the past when something is waiting to run. */
  nextAtMs: number | null;
}

export function currentPause({ store, clock }: Context): { untilAtMs: number | null } | null {
  const pause = store.facts.get('pause');
  return pause && (pause.untilAtMs ?? Infinity) > clock.nowMs() ? pause : null;
}

export function isHeartbeatOff(context: Context): boolean {
  return settingsOf(context).heartbeat.everyMs === 0 || context.store.facts.get('heartbeatOff') === true;
}

/** The soonest that a beat may run. Null while the heartbeat is off, or paused with no end. */
export function notBeforeMs(context: Context): number | null {
  const pause = currentPause(context);
  if (isHeartbeatOff(context)) return null;
  return pause ? pause.untilAtMs : 0;
}

/** `floorMs` is from `notBeforeMs`. */
export function nextDueMs({ check, state }: Tracked, timing: Timing, floorMs: number | null): number | null {
  const wantedMs = dueMs(check, state, timing);
  if (wantedMs === null || floorMs === null) return null;
  return wantedMs >= floorMs ? wantedMs : withinHours(floorMs, timing);
}

export function mayRunNow(context: Context): boolean {
  const { activeHours, nowMs, zone } = timingOf(context);
  return notBeforeMs(context) === 0 && isActive(activeHours, nowMs, zone);
}

/** A backoff leaves beats out, but does not move those that follow it. */
export function passBeatsInBackoff(context: Context): void {
  const timing = timingOf(context);
  for (const { check, state } of withStates(context, currentChecklist(context).checks)) {
    if (state.runId !== null || (state.retryAtMs ?? 0) <= timing.nowMs || intervalMs(check, timing.everyMs) === null) continue;
    const scheduledAtMs = scheduledInstantMs(check, state, timing);
    if (scheduledAtMs !== state.scheduledAtMs && mayRunNow(context)) context.store.checks.update(check.id, { scheduledAtMs });
  }
}

/** What a beat would take now, if anything was due by `dueByMs`. */
export function planBeat(context: Context, dueByMs: number): Plan {
  const timing = timingOf(context);
  const floorMs = notBeforeMs(context);
  const held = isSpendingHeld(context);
  const idle = withStates(context, currentChecklist(context).checks)
    .filter(({ check, state }) => state.runId === null && !(held && needsModel(check)))
    .map((tracked) => ({ tracked, atMs: nextDueMs(tracked, timing, floorMs) }));
  const notes = (notesInUse(context) ? [] : context.store.notes.all()).map((note) => {
    if (note.mustReach) return { note, atMs: note.dueAtMs };
    return { note, atMs: floorMs === null ? null : withinHours(Math.max(note.dueAtMs, floorMs), timing) };
  });
  const nextAtMs = earliest(...[...idle, ...notes].map(({ atMs }) => atMs));

  const mayRun = mayRunNow(context);
  const isDue = (atMs: number | null, byMs: number): boolean => atMs !== null && atMs <= byMs;
  const anyCheckDue = mayRun && idle.some(({ atMs }) => isDue(atMs, dueByMs));
  if (!anyCheckDue && !notes.some(({ note, atMs }) => (mayRun || note.mustReach) && isDue(atMs, timing.nowMs)))
    return { checks: [], notes: [], nextAtMs };
  const joining = idle.filter(
    ({ tracked: { check, state }, atMs }) => anyCheckDue && (isDue(atMs, timing.nowMs) || canJoinBeat(check, state, timing)),
  );
  return {
    checks: joining.map(({ tracked }) => tracked),
    notes: notes.filter(({ note, atMs }) => mayRun || (note.mustReach && isDue(atMs, timing.nowMs))).map(({ note }) => note),
    nextAtMs,
  };
}
