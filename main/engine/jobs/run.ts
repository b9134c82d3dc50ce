// One attempt at a job, and what follows from how it ended.
import type { Job } from '../../contract/jobs.ts';
import type { Run } from '../../contract/runs.ts';
import { Failure, traitsOf } from '../../core/failure.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../core/units.ts';
import { titled } from '../../core/verdict/report.ts';
import { moveCursors } from '../runs/cursors.ts';
import { addNote } from '../beat/notes.ts';
import { BUDGET_PROBLEM, releaseProblem } from '../beat/trouble.ts';
import { addMessage } from '../chat/conversation.ts';
import { type Context, say, settingsOf } from '../context.ts';
import { addItem, announce } from '../inbox/items.ts';
import { clearProblem, raiseProblem } from '../inbox/problems.ts';
import { actionsOf, tellNotRepeated } from '../runs/actions.ts';
import { ActiveRun, recordRun } from '../runs/active-run.ts';
import { BudgetReached } from '../runs/budget.ts';
import { isRunning } from './manage.ts';
import { doJob, jobOwner, type JobResult, jobTarget } from './work.ts';

export const DEFAULT_JOB_TIMEOUT_SECONDS = 600;
const RETRY_WAITS_MS = [30 * SECOND_MS, MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS, HOUR_MS];
const FAILURES_BEFORE_TELLING = 3;

/** Changes what is owed for the run's occurrence, unless the job was edited meanwhile. A manual run owes nothing. */
function updateOwed({ store }: Context, row: Run, next: (retry: NonNullable<Job['retry']>) => Job['retry']): void {
  const job = store.jobs.get(row.jobId ?? '');
  if (job?.retry?.scheduledAtMs !== row.scheduledAtMs || !job) return;
  const retry = next(job.retry);
  store.jobs.update(job.id, { retry, enabled: job.enabled && (retry !== null || job.nextRunAtMs !== null) });
}

function end(context: Context, run: ActiveRun, job: Job, result: Pick<Run, 'status'> & Partial<Run>): Run {
  if (result.status !== 'interrupted') context.store.jobs.update(job.id, { lastRunAtMs: run.row.startedAtMs, lastStatus: result.status });
  return run.finish(result);
}

function succeed(context: Context, run: ActiveRun, job: Job, { text, evidence, isPrivate, gap }: JobResult): Run {
  const owner = jobOwner(job);
  const common = { owner, target: jobTarget(context, job), runId: run.row.id, late: run.row.late };
  const joinsConversation = job.task === 'message' && job.session === 'main';
  if (job.task === 'system-event')
    addNote(context, { text: job.text, mustReach: true, target: job.deliver ? common.target : 'none' }, job.wake);
  else if (job.task === 'reminder') announce(context, addItem(context, { kind: 'reminder', ...titled(job.text), ...common }));
  else if (text !== null) {
    context.store.jobs.update(job.id, { lastResult: text, lastResultPrivate: isPrivate });
    if (joinsConversation) {
      addMessage(context, 'user', job.text);
      addMessage(context, 'assistant', text);
    }
    if (job.deliver)
      announce(context, addItem(context, { kind: 'report', title: job.name, body: text, ...common }), {
        inConversation: !joinsConversation,
      });
  }
  moveCursors(context, evidence);
  if (gap === null) context.store.actions.settle(owner);
  clearProblem(context, `job:${job.id}`);
  if (job.task === 'message') releaseProblem(context, BUDGET_PROBLEM);
  updateOwed(context, run.row, () => null);
  const isUsedUp = job.schedule.kind === 'at' && !run.row.manual && context.store.jobs.get(job.id)?.nextRunAtMs === null;
  if (job.deleteAfterRun && isUsedUp) context.store.jobs.update(job.id, { removedAtMs: context.clock.nowMs() });
  return end(context, run, job, { status: gap === null ? 'ok' : 'unable', reason: gap, output: text });
}

function fail(context: Context, run: ActiveRun, job: Job, error: unknown): Run {
  const { row, interruption } = run;
  const reason = run.explain(error);
  const { needsUser = false, retryAfterMs = 0 } = traitsOf(error);
  const acted = actionsOf(context, row.id, jobOwner(job)).length > 0;
  if (acted) tellNotRepeated(context, { runId: row.id, owner: jobOwner(job), name: job.name }, reason);
  updateOwed(context, row, (owed) => {
    if (acted || interruption?.byUser) return null;
    if (interruption) return owed;
    // A spent budget is no fault of the job's, so it waits for as long as its lateness limit allows.
    if (error instanceof BudgetReached) {
      raiseProblem(context, BUDGET_PROBLEM, { title: say(context, 'budgetReached'), body: reason, mendAt: 'settings' });
      return { ...owed, dueAtMs: context.clock.nowMs() + HOUR_MS };
    }
    const failures = owed.failures + 1;
    const givesUp = Math.min(owed.attempt, failures) > RETRY_WAITS_MS.length;
    if (needsUser || givesUp || failures >= FAILURES_BEFORE_TELLING) {
      raiseProblem(context, `job:${job.id}`, {
        title: say(context, 'jobFailed', { name: job.name }),
        body: reason,
        mendAt: needsUser ? 'settings' : 'jobs',
        runId: row.id,
      });
    }
    const waitMs = Math.min(Math.max(RETRY_WAITS_MS[failures - 1] ?? HOUR_MS, retryAfterMs), DAY_MS);
    return givesUp ? null : { ...owed, failures, dueAtMs: context.clock.nowMs() + Math.ceil(waitMs) };
  });
  return end(context, run, job, { status: interruption ? 'interrupted' : 'failed', reason });
}

export function runJob(context: Context, job: Job, row: Run): Promise<Run> {
  const run = new ActiveRun(context, row, { timeoutSeconds: job.timeoutSeconds ?? DEFAULT_JOB_TIMEOUT_SECONDS });
  return run.perform(async () => {
    let result: JobResult = { text: job.text, evidence: [], isPrivate: false, gap: null };
    try {
      if (job.task === 'message') result = await doJob(context, run, job);
    } catch (error) {
      return context.store.transaction(() => fail(context, run, job, error));
    }
    return context.store.transaction(() => succeed(context, run, job, result));
  });
}

/** It leaves the schedule alone, so it never uses up a one-shot. */
export function runJobNow(context: Context, job: Job): Promise<Run> {
  settingsOf(context);
  if (isRunning(context, job.id)) throw new Failure(`"${job.name}" is running already.`);
  return runJob(context, job, recordRun(context, { kind: 'cron', title: job.name, manual: true, jobId: job.id }));
}

/** After a crash the occurrence is run once more, unless it had begun an action. Work that needs no model is safe to repeat. */
export function releaseCrashedJob(context: Context, row: Run): void {
  const job = context.store.jobs.get(row.jobId ?? '');
  if (!job) return;
  const owner = jobOwner(job);
  const crashedBefore = job.task === 'message' && job.retry?.scheduledAtMs === row.scheduledAtMs && job.retry.crashes > 0;
  const givesUp = crashedBefore || actionsOf(context, row.id, owner).length > 0;
  if (givesUp) tellNotRepeated(context, { runId: row.id, owner, name: job.name });
  updateOwed(context, row, (owed) => (givesUp ? null : { ...owed, crashes: owed.crashes + 1 }));
}
