// One beat: claim the checks, gather by code, judge by model what is left, and commit it all at once.
import type { Run } from '../../contract/runs.ts';
import { scheduledInstantMs } from '../../core/check-timing.ts';
import { EVENT_CHECK_ID } from '../../core/checklist/check.ts';
import type { Note } from '../../core/ports/store.ts';
import { shorten } from '../../core/text.ts';
import { newestSpokenId } from '../chat/conversation.ts';
import { type Context, describeProblems, settingsOf, timingOf } from '../context.ts';
import { pingHealthcheck } from '../delivery/ping.ts';
import { ActiveRun, recordRun } from '../runs/active-run.ts';
import { offeredTools } from '../runs/offered-tools.ts';
import { workspaceNotes } from '../runs/workspace-notes.ts';
import { mapFew } from '../waiting.ts';
import { currentChecklist, needsModel, saveState, type Tracked, withStates } from './checklist.ts';
import { commitBeat } from './commit.ts';
import { eventCheck, notesForOneBeat } from './notes.ts';
import { isSound, type Outcome } from './outcome.ts';
import { replay } from './replay.ts';
import type { Pending, Setting } from './pending.ts';
import { groupIntoTurns } from './grouping.ts';
import { failedOutcome, takeTurn } from './turn.ts';
import { lookAtWatch } from './watch.ts';

const READS_AT_ONCE = 16;
const TURNS_AT_ONCE = 4;

export async function settingFor(context: Context, run: ActiveRun, hasNote: boolean): Promise<Setting> {
  const { heartbeat, model: strongModel } = settingsOf(context);
  const model = heartbeat.model ?? strongModel;
  return {
    run,
    model,
    hasNote,
    rules: currentChecklist(context).rules,
    notes: workspaceNotes(context),
    offer: model === null ? { tools: [], unavailable: [], needsUser: false } : await offeredTools(context, run.signal),
    conversationId: heartbeat.isolatedSession ? null : newestSpokenId(context),
  };
}

/** Stores nothing but the requests and actions that it makes. */
export async function examine(context: Context, run: ActiveRun, checks: Tracked[]): Promise<Outcome[]> {
  let shared: Promise<Setting> | undefined;
  const setting = (): Promise<Setting> =>
    (shared ??= settingFor(
      context,
      run,
      checks.some(({ check }) => check.id === EVENT_CHECK_ID),
    ));
  const gathered = await mapFew(checks, READS_AT_ONCE, async (tracked): Promise<Outcome | Pending> => {
    const { watch } = tracked.check;
    if (watch) return lookAtWatch(context, run, tracked, watch);
    return setting()
      .then((ready) => replay(context, ready, tracked))
      .catch((error: unknown) => failedOutcome(run, tracked, error));
  });
  const turns = groupIntoTurns(
    context,
    gathered.filter((one): one is Pending => !('result' in one)),
  );
  const judged = await mapFew(turns, TURNS_AT_ONCE, (group) =>
    setting()
      .then((ready) => takeTurn(context, ready, group))
      .catch((error: unknown) => group.map((one) => failedOutcome(run, one, error))),
  );
  const byCheck = new Map([...gathered.filter((one) => 'result' in one), ...judged.flat()].map((outcome) => [outcome.check, outcome]));
  return checks.map(({ check }) => byCheck.get(check) as Outcome);
}

export function runBeat(context: Context, due: { checks: Tracked[]; notes: Note[] }, manual: boolean): Promise<Run> {
  const { store } = context;
  const timing = timingOf(context);
  const notes = notesForOneBeat(due.notes);
  const checks = [...due.checks, ...(notes.length > 0 ? withStates(context, [eventCheck(notes)]) : [])];
  const scheduled = new Map(checks.map(({ check, state }) => [check.id, scheduledInstantMs(check, state, timing)]));
  const row = store.transaction(() => {
    const claimed = recordRun(context, { kind: 'heartbeat', manual, title: shorten(checks.map(({ check }) => check.id).join(', '), 200) });
    for (const { state } of checks) saveState(context, { ...state, runId: claimed.id });
    return claimed;
  });
  const run = new ActiveRun(context, row, settingsOf(context).heartbeat);
  return run.perform(async () => {
    const outcomes = await examine(context, run, checks);
    const finished = store.transaction(() => commitBeat(context, run, { outcomes, scheduled, notes }));
    if (finished.status !== 'interrupted' && isHeartbeatSound(context)) pingHealthcheck(context);
    return finished;
  });
}

export function isHeartbeatSound(context: Context): boolean {
  const { checks, problems } = currentChecklist(context);
  return (
    (checks.length > 0 || problems.length === 0) &&
    withStates(context, checks).every(({ state }) => state.last === null || isSound(state.last))
  );
}

/** Every check now, whatever the hours, intervals and replay. */
export async function runManualBeat(context: Context): Promise<Run> {
  settingsOf(context);
  for (;;) {
    const earlier = context.live.runs.values().find(({ row }) => row.kind === 'heartbeat');
    if (!earlier) break;
    await earlier.ended;
  }
  context.stopping.throwIfAborted();
  const { checks, problems } = currentChecklist(context);
  // A task that is to be done once is not done again for a look at everything.
  const wanted = withStates(context, checks).filter(
    ({ check, state }) => !(check.schedule.kind === 'once' && needsModel(check) && state.scheduledAtMs !== null && state.failures === 0),
  );
  const notes = context.store.notes.all();
  if (wanted.length > 0 || notes.length > 0) return runBeat(context, { checks: wanted, notes }, true);
  const result =
    problems.length > 0
      ? ({ status: 'failed', reason: describeProblems(problems) } as const)
      : ({ status: 'skipped', reason: 'The checklist holds no check.' } as const);
  const skipped = recordRun(context, { kind: 'heartbeat', manual: true, title: '', finishedAtMs: context.clock.nowMs(), ...result });
  context.store.facts.set('lastBeatId', skipped.id);
  return skipped;
}
