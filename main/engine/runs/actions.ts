// An action needs a grant, is written down before it starts, and is never begun twice.
import { callKey, describeCall } from '../../agent/evidence.ts';
import type { ActionRequest } from '../../agent/scope.ts';
import { SEND_TOOL } from '../../agent/toolbox.ts';
import type { ActionRecord, Owner, Step } from '../../contract/runs.ts';
import type { Tool } from '../../core/ports/tools.ts';
import { digest } from '../../core/text.ts';
import { DAY_MS } from '../../core/units.ts';
import { isSound } from '../beat/outcome.ts';
import { chatMayUse } from '../chat/consent.ts';
import { type Context, say } from '../context.ts';
import { isOwnTarget } from '../delivery/send-tool.ts';
import { storeOrKeep } from '../data/outage.ts';
import { approvalKey, askApproval } from '../inbox/approvals.ts';
import { noteProblem } from '../inbox/problems.ts';
import { startOfMs } from '../local-time.ts';
import { untilAborted } from '../waiting.ts';
import type { ActiveRun } from './active-run.ts';

type Result = Pick<Step, 'outcome' | 'text'>;

export interface Deed {
  tool: Tool;
  args: Record<string, unknown>;
  owner: Owner;
  onceKey: string | null;
}

export function describeDeed({ tool, args }: Pick<Deed, 'tool' | 'args'>): string {
  return tool.effect === 'action' ? tool.describe(args) : describeCall({ tool: tool.name, args });
}

export function scopeOf({ tool, args }: Deed): string | null {
  return tool.effect === 'action' ? tool.scope(args) : (tool.address?.(args) ?? null);
}

export function isGranted({ store }: Context, owner: Owner, tool: string, scope: string): boolean {
  return store.grants.all().some((grant) => grant.owner === owner && grant.tool === tool && grant.scope === scope);
}

/** A check writes to someone once a day, in whatever words. Only fresh news is reason to write again. */
function onceKeyOf(context: Context, run: ActiveRun, { tool, args, subject, hasNews }: ActionRequest): string | null {
  if (tool.name !== SEND_TOOL) return null;
  if (!subject.owner.startsWith('check:')) return digest([args, run.row.id]);
  return digest([hasNews ? args : args.to, startOfMs(context, 'day')]);
}

/** When an attempt that ended badly asked for this deed, if this run does that attempt over. The user may have approved it in between. */
function askedByEarlierAttemptMs({ store }: Context, { row }: ActiveRun, deed: Deed): number {
  const approval = store.items.withKey('approval', approvalKey(deed));
  const asker = approval && store.runs.get(approval.runId ?? 0);
  if (!asker || asker.kind !== row.kind || row.manual) return Infinity;
  const isSameWork =
    row.kind === 'cron'
      ? asker.scheduledAtMs === row.scheduledAtMs
      : !asker.checks.some((result) => `check:${result.id}` === deed.owner && isSound(result));
  return isSameWork ? approval.createdAtMs : Infinity;
}

function earlierAttempt(context: Context, run: ActiveRun, deed: Deed, hasNews: boolean): ActionRecord | undefined {
  const key = callKey({ tool: deed.tool.name, args: deed.args });
  const askedAtMs = askedByEarlierAttemptMs(context, run, deed);
  const wasApprovedMeanwhile = ({ atMs, runId }: ActionRecord): boolean =>
    atMs >= askedAtMs && context.store.runs.get(runId ?? 0)?.kind === 'chat';
  return context.store.actions.recent(deed.owner, context.clock.nowMs() - 2 * DAY_MS).find((action) => {
    if (action.state === 'failed') return false;
    if (deed.onceKey !== null && action.onceKey === deed.onceKey) return true;
    // News is shown again after a run that ended badly, but what was done about it stays done.
    return (
      callKey(action) === key &&
      (action.runId === run.row.id ? run.row.kind !== 'chat' : (hasNews || wasApprovedMeanwhile(action)) && !action.settled)
    );
  });
}

export async function requestAction(context: Context, run: ActiveRun, request: ActionRequest): Promise<Result> {
  const { tool, args, subject } = request;
  const deed: Deed = { tool, args, owner: subject.owner, onceKey: onceKeyOf(context, run, request) };
  if (run.trial) return { outcome: 'asked', text: `Not done, because this is a trial: ${describeDeed(deed)}` };
  const earlier = earlierAttempt(context, run, deed, request.hasNews);
  if (earlier) return { outcome: 'done', text: `Not repeated, because this was already done: ${earlier.summary}` };
  const scope = scopeOf(deed);
  const granted =
    scope !== null &&
    (isGranted(context, deed.owner, tool.name, scope) || (tool.name === SEND_TOOL && isOwnTarget(context, deed.owner, scope)));
  const allowed = granted || (deed.owner === 'chat' && chatMayUse(context, request));
  if (!allowed) return askApproval(context, run, deed, request);
  run.signal.throwIfAborted();
  return carryOut(
    context,
    run,
    deed,
    context.store.transaction(() => beginAction(context, run, deed)),
  );
}

export function beginAction(context: Context, run: ActiveRun, deed: Deed): ActionRecord {
  const { tool, args, owner, onceKey } = deed;
  run.beforeActing.get(owner)?.();
  return context.store.actions.insert({
    runId: run.row.id,
    owner,
    atMs: context.clock.nowMs(),
    tool: tool.name,
    args,
    onceKey,
    summary: describeDeed(deed),
    state: 'begun',
    settled: owner === 'chat',
    undo: null,
  });
}

export async function carryOut(context: Context, run: ActiveRun, { tool, args }: Deed, action: ActionRecord): Promise<Result> {
  const { signal, zone } = run;
  try {
    const result = await untilAborted(signal, () =>
      tool.run(args, { signal, zone, nowMs: context.clock.nowMs(), cursor: null, allowPrivateAddress: true }),
    );
    storeOrKeep(context, () => context.store.actions.update(action.id, { state: 'done', undo: result.undo ?? null }));
    return { outcome: 'done', text: result.text };
  } catch (error) {
    // Cut short, it may or may not have happened.
    if (!signal.aborted) storeOrKeep(context, () => context.store.actions.update(action.id, { state: 'failed' }));
    return { outcome: 'failed', text: run.explain(error) };
  }
}

export function actionsOf({ store }: Context, runId: number, owner: Owner): ActionRecord[] {
  return store.actions.ofRun(runId).filter((action) => action.owner === owner);
}

/** Tells the user of work that stopped midway and will not be tried again: after actions, or else after two crashes. */
export function tellNotRepeated(
  context: Context,
  { runId, owner, name }: { runId: number; owner: Owner; name: string },
  reason = '',
): void {
  const actions = actionsOf(context, runId, owner)
    .map(({ summary }) => summary)
    .join('\n');
  const detail = actions === '' ? say(context, 'notRepeatedCrashes') : say(context, 'notRepeatedActions', { actions });
  noteProblem(context, `unfinished:${owner}`, { title: say(context, 'notRepeated', { name }), body: `${detail}\n${reason}`.trim(), runId });
}
