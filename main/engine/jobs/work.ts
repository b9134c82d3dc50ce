// A job's turn with the model.
import { type Evidence, hasNews } from '../../agent/evidence.ts';
import { answer } from '../../agent/loop.ts';
import { jobInstructions, nowLine, section } from '../../agent/prompt.ts';
import { Toolbox } from '../../agent/toolbox.ts';
import type { Job } from '../../contract/jobs.ts';
import type { Owner } from '../../contract/runs.ts';
import { Failure } from '../../core/failure.ts';
import type { ModelMessage } from '../../core/ports/models.ts';
import { bounded } from '../../core/text.ts';
import { workspaceNotes } from '../runs/workspace-notes.ts';
import { conversationMessages } from '../chat/conversation.ts';
import { type Context, say, settingsOf } from '../context.ts';
import { defaultJobTarget, reachesOthers } from '../delivery/routing.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import { offeredTools } from '../runs/offered-tools.ts';

const MAX_LAST_RESULT_CHARS = 4000;

export interface JobResult {
  /** Null when the job had nothing to say. */
  text: string | null;
  evidence: Evidence[];
  isPrivate: boolean;
  /** What it could not read, though it gave a result. */
  gap: string | null;
}

export function jobOwner({ id }: Pick<Job, 'id'>): Owner {
  return `job:${id}`;
}

export function jobTarget(context: Context, job: Job): string {
  return job.target ?? defaultJobTarget(context);
}

export function modelOf(context: Context, job: Job): string | null {
  const { model, heartbeat } = settingsOf(context);
  return job.model ?? model ?? heartbeat.model;
}

export async function doJob(context: Context, run: ActiveRun, job: Job): Promise<JobResult> {
  const model = modelOf(context, job);
  if (model === null) throw new Failure(say(context, 'noModel'), { needsUser: true });
  const { tools, unavailable, needsUser } = await offeredTools(context, run.signal);
  const subject = { id: job.name, owner: jobOwner(job), text: job.text };
  const outward = job.deliver && reachesOthers(context, jobTarget(context, job));
  const history = job.session === 'main' && !outward ? conversationMessages(context) : [];
  const notes = outward || job.lightContext ? [] : workspaceNotes(context);
  const text = [
    ...notes,
    ...(job.lastResult === null ? [] : [section('previous', 'result of this job', bounded(job.lastResult, MAX_LAST_RESULT_CHARS))]),
    ...(unavailable.length > 0 ? [section('unavailable', '', unavailable.join('\n'))] : []),
    nowLine(context.clock.nowMs(), run.zone),
    job.text,
  ].join('\n');
  const messages: ModelMessage[] = [{ role: 'system', text: jobInstructions }, ...history, { role: 'user', text }];
  const startsPrivate = history.length > 0 || notes.length > 0 || job.lastResultPrivate;
  const toolbox = new Toolbox(run, { tools, subjects: [subject], rules: '', evidence: [], startsPrivate, maySend: history.length === 0 });
  const reply = await answer({ run, toolbox, model, subjects: [subject], messages });
  if (toolbox.needOwnTurn.size > 0) return doJob(context, run, { ...job, session: 'isolated' });

  const fault =
    toolbox.faultOf(subject.owner) ?? (unavailable.length > 0 ? { message: unavailable.join('\n'), traits: { needsUser } } : null);
  // Silence after a failed read would pass for "nothing new".
  if (reply.kind === 'quiet' && fault) throw new Failure(fault.message, fault.traits);
  const { evidence } = toolbox;
  // News that could not be acted on must be seen again.
  const used =
    fault && hasNews(evidence) && context.store.actions.ofRun(run.row.id).some(({ state }) => state === 'failed') ? [] : evidence;
  return {
    text: reply.kind === 'quiet' ? null : reply.text,
    evidence: used,
    isPrivate: toolbox.hasReadPrivate,
    gap: fault?.message ?? null,
  };
}
