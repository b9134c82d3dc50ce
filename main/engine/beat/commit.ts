// Stores a beat: its verdicts, cursors, findings, deliveries and next due times, in the caller's one transaction.
import type { CheckResult, Run } from '../../contract/runs.ts';
import type { CheckState } from '../../core/check-state.ts';
import { earliest, looksSeldom } from '../../core/check-timing.ts';
import { EVENT_CHECK_ID } from '../../core/checklist/check.ts';
import type { Note } from '../../core/ports/store.ts';
import type { Context } from '../context.ts';
import { applyLook, endEarlierAsks } from '../inbox/findings.ts';
import { actionsOf, tellNotRepeated } from '../runs/actions.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import { moveCursors } from '../runs/cursors.ts';
import { ownerOf, targetOf } from './checklist.ts';
import { deliverUnread, withNotes, withoutShared } from './notes.ts';
import { isSound, type Outcome } from './outcome.ts';
import { EARLY_LOOK_GAP_MS, namedLookMs } from './replay.ts';
import { planRetry, releaseProblem, trackTrouble } from './trouble.ts';

export function summarise(results: CheckResult[]): Pick<Run, 'status' | 'reason' | 'checks'> {
  const status = (['failed', 'alert', 'unable'] as const).find((grave) => results.some((result) => result.status === grave)) ?? 'ok';
  const reasons = new Set(results.filter((result) => !isSound(result)).map(({ reason }) => reason));
  const unread = results.filter(({ basis }) => basis === 'unread').map(({ id }) => id);
  if (unread.length > 0) reasons.add(`Nothing was read for ${unread.join(', ')}.`);
  return { status, reason: [...reasons].slice(0, 5).join('\n') || null, checks: results };
}

function commitCheck(context: Context, run: ActiveRun, outcome: Outcome, before: CheckState, scheduledAtMs: number | null): void {
  const { check, result } = outcome;
  const owner = ownerOf(check);
  const sound = isSound(result);
  const { startedAtMs } = run.row;
  if (!outcome.untouched)
    applyLook(context, run, { ...outcome, owner, target: targetOf(context, check), complete: sound, replayed: result.basis === 'replay' });
  if (sound) {
    moveCursors(context, outcome.evidence);
    context.store.actions.settle(owner);
  }
  const acted = !sound && actionsOf(context, run.row.id, owner).length > 0;
  if (acted) tellNotRepeated(context, { runId: run.row.id, owner, name: check.id }, result.reason ?? '');
  const askedLookMs = outcome.lookAtMs;
  const state: CheckState = {
    ...before,
    ...outcome.memory,
    scheduledAtMs,
    runId: null,
    crashes: 0,
    last: result,
    failures: sound ? 0 : before.failures + 1,
    retryAtMs: null,
    unreadLooks: result.basis === 'unread' ? before.unreadLooks + 1 : sound ? 0 : before.unreadLooks,
    lookAtMs: earliest(
      sound && askedLookMs !== null && askedLookMs > startedAtMs ? askedLookMs : null,
      namedLookMs(context, check, startedAtMs),
    ),
  };
  if (outcome.trouble && !acted) Object.assign(state, planRetry(context, run, check, { before, state }, outcome.trouble));
  state.problemKey = trackTrouble(context, run, outcome, state);
  context.store.checks.update(check.id, state);
  if (before.problemKey !== state.problemKey) releaseProblem(context, before.problemKey);
}

/** A daily question reads nothing, and has no look in between at which it could be seen to be over. */
function isAskedByTheClock({ check, result, evidence }: Outcome): boolean {
  return result.status === 'alert' && evidence.length === 0 && looksSeldom(check);
}

function commitNotes(context: Context, run: ActiveRun, outcome: Outcome, notes: Note[]): void {
  const { store, clock } = context;
  // Only a model that never answered has not used a note.
  const unused =
    (outcome.result.status === 'failed' || outcome.trouble?.cause === 'budget') &&
    actionsOf(context, run.row.id, ownerOf(outcome.check)).length === 0;
  const dueAtMs = store.checks.get(EVENT_CHECK_ID)?.retryAtMs ?? clock.nowMs() + EARLY_LOOK_GAP_MS;
  for (const { id, mustReach } of notes) {
    if (unused && !mustReach) store.notes.update(id, { dueAtMs });
    else store.notes.remove(id);
  }
}

/** Frees a check whose run gave it no verdict. It stays due, unless it must not be run again. */
function release(context: Context, state: CheckState, run: Run, { crashed, cancelled }: { crashed: boolean; cancelled: boolean }): void {
  const { store, clock } = context;
  const owner = ownerOf(state);
  const crashes = state.crashes + Number(crashed);
  const giveUp = crashes > 1 || actionsOf(context, run.id, owner).length > 0;
  if (giveUp) tellNotRepeated(context, { runId: run.id, owner, name: state.id });
  const passed = giveUp || cancelled ? { scheduledAtMs: clock.nowMs(), lookAtMs: null, retryAtMs: null, crashes: 0 } : {};
  store.checks.update(state.id, { runId: null, crashes, ...passed });
  if (state.id !== EVENT_CHECK_ID || !(giveUp || cancelled)) return;
  // The notes go to the user as they are, since the model will not see them again.
  for (const note of store.notes.all()) if (note.dueAtMs <= run.startedAtMs || giveUp) deliverUnread(context, note);
}

export function releaseCrashedChecks(context: Context, run: Run): void {
  for (const state of context.store.checks.all())
    if (state.runId === run.id) release(context, state, run, { crashed: true, cancelled: false });
}

export function commitBeat(
  context: Context,
  run: ActiveRun,
  { outcomes, scheduled, notes }: { outcomes: Outcome[]; scheduled: Map<string, number | null>; notes: Note[] },
): Run {
  const { store } = context;
  const { interruption } = run;
  const results: CheckResult[] = [];
  for (const examined of outcomes) {
    const state = store.checks.get(examined.check.id) as CheckState;
    if (interruption && !isSound(examined.result)) {
      release(context, state, run.row, { crashed: false, cancelled: interruption.byUser });
      continue;
    }
    const isNote = examined.check.id === EVENT_CHECK_ID;
    const outcome = isNote ? withNotes(withoutShared(examined, outcomes), notes) : examined;
    if (!run.row.manual && isAskedByTheClock(outcome)) endEarlierAsks(context, ownerOf(state));
    commitCheck(context, run, outcome, state, scheduled.get(state.id) ?? null);
    if (isNote) commitNotes(context, run, outcome, notes);
    results.push(outcome.result);
  }
  store.facts.set('lastBeatId', run.row.id);
  if (interruption && results.length < outcomes.length)
    return run.finish({ status: 'interrupted', reason: interruption.message, checks: results });
  return run.finish(summarise(results));
}
