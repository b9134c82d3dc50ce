// "Costing nothing": a verdict stands for as long as nothing that it rests on has changed.
import { callKey, type Evidence, fingerprintOf, gather } from '../../agent/evidence.ts';
import type { RememberedRead, Standing } from '../../core/check-state.ts';
import { earliest, intervalMs } from '../../core/check-timing.ts';
import type { Check } from '../../core/checklist/check.ts';
import { nextNamedTimeMs } from '../../core/checklist/clock-times.ts';
import type { ReadTool } from '../../core/ports/tools.ts';
import { digest } from '../../core/text.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../core/units.ts';
import type { Verdict } from '../../core/verdict/report.ts';
import { type Context, settingsOf } from '../context.ts';
import { staysTrue } from '../inbox/findings.ts';
import { ownerOf, type Tracked } from './checklist.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import type { Pending, Setting } from './pending.ts';
import { grantsOf } from './grouping.ts';
import { troubleOfReason } from './verdict.ts';

const LONGEST_STAND_MS = 4 * HOUR_MS;
export const EARLY_LOOK_GAP_MS = 5 * MINUTE_MS;
const MAX_REMEMBERED_READS = 16;

/** Everything besides its reads and the clock that a verdict depends on. */
export function premiseOf(context: Context, { run, offer, rules, model, notes }: Setting, check: Check): string {
  const tools = offer.tools.map(({ name, description, parameters }) => [name, description, parameters]);
  return digest([check.text, rules, tools, offer.unavailable, model, notes, run.zone, grantsOf(context, check)]);
}

/** A check on a short interval is also run at each clock time that its text names. */
export function namedLookMs(context: Context, check: Check, afterMs: number): number | null {
  const everyMs = intervalMs(check, settingsOf(context).heartbeat.everyMs);
  return check.watch || everyMs === null || everyMs > DAY_MS ? null : nextNamedTimeMs(check.text, afterMs, context.clock.zone());
}

/** The soonest that a source asked to be read again. A backlog asks for now. */
export function askedBySources(evidence: Evidence[], nowMs: number): number | null {
  const askedMs = earliest(...evidence.map(({ result }) => (result?.news?.more ? nowMs : result?.lookAgainAtMs)));
  return askedMs === null ? null : Math.max(askedMs, nowMs + EARLY_LOOK_GAP_MS);
}

function areUnchanged(reads: RememberedRead[], evidence: Evidence[]): boolean {
  return reads.every(({ fingerprint }, index) => {
    const result = evidence[index]?.result;
    return result && (result.news ? result.news.empty : fingerprintOf(result) === fingerprint);
  });
}

/** Whether something besides news reads otherwise than at the check's last verdict. */
export function hasStateChanged({ state }: Tracked, evidence: Evidence[]): boolean {
  const before = new Set(state.standing?.reads.map(({ fingerprint }) => fingerprint));
  return evidence.some(({ replayable, result }) => replayable && result && !result.news && !before.has(fingerprintOf(result)));
}

function asRemembered(evidence: Evidence[], borrowed: boolean): RememberedRead[] {
  return evidence.map(({ tool, args, allowPrivateAddress, result }) => ({
    tool,
    args,
    allowPrivateAddress,
    borrowed,
    fingerprint: result ? fingerprintOf(result) : '',
  }));
}

function distinctReplayable(evidence: Evidence[]): Evidence[] {
  return [...new Map(evidence.filter((read) => read.replayable).map((read) => [callKey(read), read])).values()];
}

/** A tool may refuse today what it took when the read was first made. */
function accepts(tool: ReadTool, args: RememberedRead['args']): boolean {
  try {
    tool.parse(args);
    return true;
  } catch {
    return false;
  }
}

export async function replay(context: Context, setting: Setting, { check, state }: Tracked): Promise<Outcome | Pending> {
  const { run, offer } = setting;
  const { standing } = state;
  const nowMs = run.row.startedAtMs;
  if (standing?.premise !== premiseOf(context, setting, check)) return { check, state, evidence: [], afresh: true };
  const holds =
    !run.row.manual && !setting.hasNote && nowMs < standing.holdsUntilAtMs && standing.conversationId === setting.conversationId;
  if (!holds && nowMs >= (standing.readsExpireAtMs ?? Infinity)) return { check, state, evidence: [], afresh: true };

  const replayEach = (reads: RememberedRead[]): Promise<Evidence[]> =>
    Promise.all(
      reads.flatMap((read) => {
        const tool = offer.tools.find(({ name }) => name === read.tool);
        return tool?.effect === 'read' && accepts(tool, read.args)
          ? [gather(run, tool, read.args, { owner: ownerOf(check), allowPrivateAddress: read.allowPrivateAddress, replayed: true })]
          : [];
      }),
    );
  const { own = [], borrowed = [] } = Object.groupBy(standing.reads, (read) => (read.borrowed ? 'borrowed' : 'own'));
  const evidence = await replayEach(own);
  if (!holds || !areUnchanged(own, evidence) || !areUnchanged(borrowed, await replayEach(borrowed))) return { check, state, evidence };

  const { status, reason, findings, holdsUntilAtMs } = standing;
  const basis = state.last?.basis === 'unread' ? 'unread' : 'replay';
  return outcomeOf(
    check,
    { status, reason, basis, holdsUntilAtMs },
    {
      findings,
      evidence,
      lookAtMs: earliest(standing.lookAtMs, askedBySources(evidence, nowMs)),
      trouble: status === 'unable' ? troubleOfReason(check, reason ?? '') : null,
    },
  );
}

/** What to keep of a verdict that a model has just given. `mayStand` is false when it rests on something that cannot be replayed. */
export function remember(
  context: Context,
  setting: Setting,
  { check, state }: Tracked,
  { result, findings, hasNews, stateChanged, evidence, uncausedRunIds }: Outcome,
  { holdsUntil, mayStand, borrowed }: { holdsUntil: Verdict['holdsUntil']; mayStand: boolean; borrowed: Evidence[] },
): { standing: Standing | null; lookAtMs: number | null } {
  const nowMs = setting.run.row.startedAtMs;
  const replayable = distinctReplayable(evidence);
  const instantMs = typeof holdsUntil === 'number' && holdsUntil > nowMs ? holdsUntil : null;
  const hasInterval = check.schedule.kind === 'beat' || check.schedule.kind === 'every';
  const modelLookMs = instantMs !== null && hasInterval ? Math.max(instantMs, nowMs + EARLY_LOOK_GAP_MS) : null;
  const lookAtMs = earliest(modelLookMs, askedBySources(evidence, nowMs));
  if (replayable.length > MAX_REMEMBERED_READS || result.status === 'failed') return { standing: null, lookAtMs };

  const untilDataChanges = holdsUntil === 'change' && (replayable.length > 0 || (result.status !== 'ok' && result.status !== 'alert'));
  const hasBacklog = evidence.some((read) => read.result?.news?.more);
  const stands = mayStand && !hasBacklog && (instantMs !== null || untilDataChanges || result.status === 'none');
  const limitMs = earliest(instantMs, nextNamedTimeMs(check.text, nowMs, setting.run.zone), nowMs + LONGEST_STAND_MS) as number;
  const gathersClutter = replayable.some((read) => read.error !== null || (!read.replayed && result.status === 'alert'));
  const inheritedExpiryMs = evidence.some((read) => read.replayed) ? state.standing?.readsExpireAtMs : null;
  // Events have been told, and the next read being empty is no reason to report them again.
  const conditions = findings.filter((finding) =>
    staysTrue(context, { owner: ownerOf(check), hasNews, stateChanged, edge: null }, finding),
  );
  const standing: Standing = {
    premise: premiseOf(context, setting, check),
    conversationId: setting.conversationId,
    reads: [...asRemembered(replayable, false), ...asRemembered(distinctReplayable(borrowed), true)],
    readsExpireAtMs: inheritedExpiryMs ?? (gathersClutter ? nowMs + LONGEST_STAND_MS : null),
    status: result.status === 'alert' && conditions.length === 0 ? 'ok' : result.status,
    reason: result.reason,
    findings: conditions,
    holdsUntilAtMs: stands ? limitMs : 0,
    lookAtMs: modelLookMs,
    uncausedRunIds: uncausedRunIds ?? state.standing?.uncausedRunIds,
  };
  return { standing, lookAtMs };
}
