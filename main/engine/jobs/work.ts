// A job's own work: its turn with the model, or its command.
import type { Job } from '../../contract/jobs.ts';
import type { RunStatus } from '../../contract/runs.ts';
import { asPlainText, MAX_BODY_CHARS } from '../../core/alerts/finding.ts';
import { conversationOf } from '../../core/conversation.ts';
import { Failure } from '../../core/failure.ts';
import { joinOrigins } from '../../core/gate/decide.ts';
import { jobOwner } from '../../core/jobs/job.ts';
import { jobPrompt } from '../../core/jobs/turn.ts';
import { joinGaps } from '../../core/verdict/conclude.ts';
import type { ModelMessage } from '../../core/ports/models.ts';
import type { Gap } from '../../core/ports/tools.ts';
import { jobInstructions, notesDefinition } from '../../core/prompt.ts';
import { namesEntry } from '../../core/reads/named.ts';
import { gapsOf } from '../../core/reads/read.ts';
import { bounded, digest, firstLine } from '../../core/text.ts';
import { inWords } from '../../core/verdict/hearing.ts';
import { withdrawApprovals } from '../alerts/approvals.ts';
import { history } from '../alerts/conversation.ts';
import { defaultJobTarget, type InboxDeps } from '../alerts/routing.ts';
import { blanked, inUserWords, localNow, say, settingsOf } from '../base/index.ts';
import { actionsOf, beginAction, carryOut, settleActions } from '../turns/actions.ts';
import { backgroundOf, notepadOf, saveNotepad, writesToOthers } from '../turns/background.ts';
import { offerOf, SEND_TOOL } from '../turns/offer.ts';
import { moveCursors } from '../turns/reading.ts';
import { type ActiveRun, type Attempt, inTime, type TurnDeps } from '../turns/run.ts';
import { type Asker, Toolbox } from '../turns/toolbox.ts';
import { runTurn } from '../turns/turn.ts';

export const DEFAULT_JOB_TIMEOUT_SECONDS = 600;

export interface JobResult {
  /** Null when the job had nothing to say. */
  text: string | null;
  status: RunStatus;
  /** What it could not read, though it gave a result. */
  gap?: Gap;
  /** Stores what goes with the result, in the run's transaction. */
  keep?(): void;
}

export function jobTarget(deps: InboxDeps, job: Job): string {
  return job.target ?? defaultJobTarget(deps);
}

async function doCommand(deps: TurnDeps, attempt: Attempt, { text: command }: Job): Promise<JobResult> {
  if (attempt.run.trial) return { text: `Not run, because this is a trial: ${command}`, status: 'ok' };
  const action = beginAction(deps, attempt, { tool: 'run', args: {}, summary: command, settled: true });
  const { outcome, text } = await carryOut(deps, attempt, action, async ({ signal }) => ({
    text: await deps.sources.runCommand(command, {}, signal),
  }));
  if (outcome === 'failed') throw new Failure(text);
  return { text: bounded(text.trim(), MAX_BODY_CHARS) || null, status: 'ok' };
}

async function doPrompt(deps: TurnDeps, attempt: Attempt, job: Job): Promise<JobResult> {
  const { run, owner } = attempt;
  const settings = settingsOf(deps);
  const model = job.model ?? settings.model ?? settings.heartbeat.model;
  if (model === null) throw new Failure(say(deps, 'noModel'), { needsUser: true });
  const { tools, unavailable } = await offerOf(deps, attempt);
  const isShared = writesToOthers(deps, owner, job.deliver ? jobTarget(deps, job) : 'none');
  const background = backgroundOf(deps, owner, { isShared, light: job.lightContext });
  const conversation = job.session === 'main' && !isShared ? conversationOf(history(deps)) : null;
  const lastResult = (!isShared || job.lastResultShared) && job.lastResult;
  const text = jobPrompt(job.text, { ...background, lastResult: lastResult || '', unavailable }, localNow(deps));
  const messages: ModelMessage[] = [
    { role: 'system', text: jobInstructions },
    ...(conversation?.messages ?? []),
    { role: 'user', text: blanked(deps, text) },
  ];
  const inView = joinOrigins(
    background.inView,
    conversation?.inView,
    lastResult ? { stranger: true, private: job.lastResultPrivate } : undefined,
  );
  const sinceMs = run.row.scheduledAtMs ?? run.row.startedAtMs;
  const onceKey: Asker['onceKey'] = (tool, args) => (tool.name === SEND_TOOL ? digest([args, run.row.scheduledAtMs ?? run.row.id]) : null);
  const toolbox = new Toolbox(deps, {
    ...background,
    inView,
    tools,
    ownText: job.text,
    userText: job.text,
    ownTarget: job.deliver ? job.target : null,
    sinceMs,
    onceKey,
  });
  const reply = await runTurn(deps, attempt, {
    model,
    messages,
    toolbox,
    definitions: [notesDefinition],
    ending: inWords(toolbox.definitions),
  });

  const { reads, waiting, tried, failedCalls } = toolbox;
  const missed = unavailable.filter(({ name }) => reads.length === 0 || namesEntry(job.text, name));
  const gap = joinGaps([...reads.flatMap(gapsOf), ...failedCalls, ...missed]);
  // Silence after a failed read would pass for "nothing new".
  if (reply === null && gap && !tried.has('done')) throw new Failure(gap.reason, gap.traits);
  // The model may leave these out, so code says them.
  const caveats = [
    gap && say(deps, 'jobGap', { reason: asPlainText(firstLine(isShared ? '' : await inUserWords(deps, gap.reason), 300)) }).trim(),
    waiting.some(({ isRead }) => isRead) && say(deps, 'jobWaits'),
    reads.some(({ result }) => result?.news?.more) && say(deps, 'jobBacklog'),
  ];
  return {
    text: reply && [reply, ...caveats].filter(Boolean).join('\n\n'),
    status: gap ? 'unable' : waiting.length > 0 ? 'waiting' : tried.has('user-refused') ? 'refused' : 'ok',
    gap,
    keep() {
      if (reply !== null)
        deps.store.jobs.update(job.id, { lastResult: reply, lastResultPrivate: toolbox.inView.private, lastResultShared: isShared });
      withdrawApprovals(deps, owner, ({ id, approval }) => approval.ofNews === true || waiting.some((item) => item.id === id));
      // News that could not be acted on must be seen again.
      if (actionsOf(deps, run.row.id, owner).some(({ state }) => state === 'failed')) return;
      moveCursors(deps, owner, reads);
      settleActions(deps, attempt, background.approved);
      saveNotepad(deps, owner, notepadOf(toolbox, background));
    },
  };
}

export async function doJob(deps: TurnDeps, run: ActiveRun, job: Job): Promise<JobResult> {
  if (job.task !== 'message' && job.task !== 'command') return { text: job.text, status: 'ok' };
  const attempt = run.attempt(jobOwner(job), job.timeoutSeconds ?? DEFAULT_JOB_TIMEOUT_SECONDS);
  return inTime(deps, attempt, (timed) => (job.task === 'command' ? doCommand : doPrompt)(deps, timed, job));
}
