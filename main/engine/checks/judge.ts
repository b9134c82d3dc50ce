// A check's turn with the model.
import type { Basis } from '../../contract/runs.ts';
import { knownLines } from '../../core/alerts/known.ts';
import type { Tracked } from '../../core/check-state.ts';
import { joinOrigins } from '../../core/gate/decide.ts';
import { onceKeyOf } from '../../core/gate/once.ts';
import { checkPrompt, notesDefinition, reportDefinition } from '../../core/prompt.ts';
import { type Named, namedBy, unreadOf } from '../../core/reads/named.ts';
import { type Read, WATCH_TOOL } from '../../core/reads/read.ts';
import { isSameAs, show, type Showing, snapshotKey, snapshotOf } from '../../core/reads/showing.ts';
import { DAY_MS, SECOND_MS } from '../../core/units.ts';
import { type Gathered, incidentOf, judged, type Judging } from '../../core/verdict/by-model.ts';
import { Hearing } from '../../core/verdict/hearing.ts';
import { asFault, type Outcome } from '../../core/verdict/outcome.ts';
import type { Report } from '../../core/verdict/report.ts';
import { toldBy, withToldItems } from '../alerts/findings.ts';
import { blanked, gapOf, timingOf } from '../base/index.ts';
import { actionsOf } from '../turns/actions.ts';
import { notepadOf } from '../turns/background.ts';
import { BudgetReached } from '../turns/budget.ts';
import { SEND_TOOL } from '../turns/offer.ts';
import { type Attempt, inTime } from '../turns/run.ts';
import { type Asker, Toolbox } from '../turns/toolbox.ts';
import { runTurn } from '../turns/turn.ts';
import type { Briefing } from './briefing.ts';
import type { CheckDeps } from './checklist.ts';
import { lastSeen, readWatch } from './watch.ts';

/** A model that takes longer than this makes room for the next check. */
const TURN_SLOT_MS = 30 * SECOND_MS;

/** What a check writes to the file that it watches must not wake it again. What others wrote before that must. */
function absorbingOwnWrites(deps: CheckDeps, attempt: Attempt, tracked: Tracked, shown: Map<string, Showing>): Asker['aroundAction'] {
  const { watch } = tracked.check;
  return async ({ summary }, act) => {
    const seen = shown.get(WATCH_TOOL);
    if (watch?.kind !== 'file' || !seen || !summary.includes(watch.path.split(/[\\/]/).at(-1) ?? '')) return act();
    const wasAsShown = isSameAs(await readWatch(deps, attempt, tracked, watch), seen.snapshot, deps.clock.zone());
    const result = await act();
    if (wasAsShown) seen.snapshot = snapshotOf(await readWatch(deps, attempt, tracked, watch));
    return result;
  };
}

function toolboxFor(
  deps: CheckDeps,
  attempt: Attempt,
  gathered: Gathered,
  briefing: Briefing,
  own: Pick<Asker, 'inView' | 'show' | 'aroundAction'>,
): Toolbox {
  const { check, reads } = gathered;
  const ownText = [check.text, check.watch?.written].filter(Boolean).join('\n');
  const occasion = { ...gathered, incident: incidentOf(gathered), judgedAtMs: lastSeen(deps, attempt, WATCH_TOOL)?.atMs };
  const onceKey: Asker['onceKey'] = (tool, args, soFar) => onceKeyOf(occasion, { tool, args, isMessage: tool.name === SEND_TOOL }, soFar);
  const ownTarget = gathered.state.inDoubt ? null : check.target;
  const texts = { ownText, userText: `${briefing.rules}\n${ownText}` };
  return new Toolbox(deps, { ...briefing, ...own, ...texts, tools: briefing.offer.tools, ownTarget, sinceMs: 0, onceKey }, [...reads]);
}

export async function judge(
  deps: CheckDeps,
  attempt: Attempt,
  gathered: Gathered,
  briefing: Briefing,
  [model, strongModel]: [string, string],
): Promise<Outcome> {
  const { run, owner } = attempt;
  const { check, stored, standing, timing } = gathered;
  const told = run.trial ? [] : toldBy(deps, owner, timing.nowMs - DAY_MS);
  const recent = run.trial ? [] : deps.store.actions.recent(owner, timing.nowMs - DAY_MS);
  const known = knownLines(told, recent, briefing.sharedSinceAtMs ?? 0, deps.clock.nowMs());
  const shown = new Map<string, Showing>();
  const showRead = (read: Read, wantsWhole = true): string => {
    const showing = show(read, lastSeen(deps, attempt, snapshotKey(read)), { zone: timing.zone, wantsWhole });
    shown.set(snapshotKey(read), showing);
    return showing.text;
  };
  // Changes alone do for a verdict that found nothing, and that neither the clock nor an edit has overtaken.
  for (const read of gathered.reads) showRead(read, !standing || standing.findings.length > 0 || gathered.isOwedALook || gathered.manual);
  const inView = joinOrigins(briefing.inView, { stranger: false, private: known.length > 0 && stored?.sawPrivate === true });
  const toolbox = toolboxFor(deps, attempt, gathered, briefing, {
    inView,
    show: showRead,
    aroundAction: absorbingOwnWrites(deps, attempt, gathered, shown),
  });
  const shownReads = (): Judging['reads'] =>
    toolbox.reads.map((read) => ({
      ...read,
      showing: shown.get(snapshotKey(read)) as Showing,
      seenAtMs: lastSeen(deps, attempt, snapshotKey(read))?.atMs,
    }));

  const named = namedBy(check, briefing.offer.tools);
  const unread = (status?: Report['status']): Named[] => {
    const actions = actionsOf(deps, run.row.id, owner).map((action) => ({ ...action, source: toolbox.toolNamed(action.tool)?.source }));
    return unreadOf(named, [...toolbox.reads, ...actions], status === 'none');
  };
  const isExcused = ({ name }: Named): boolean => Boolean(standing?.excuse && standing.unread.includes(name));
  const hearing = new Hearing({
    zone: timing.zone,
    unread: (status) => unread(status).flatMap((one) => (isExcused(one) ? [] : one.name)),
    readText: () =>
      shownReads()
        .map(({ showing }) => showing.text)
        .join('\n'),
  });
  let basis: Basis = 'model';
  const ask = async (asked: string, timed: Attempt): Promise<Report> => {
    const canEscalate = asked !== strongModel;
    const messages = blanked(deps, checkPrompt(check, briefing, { known, canEscalate, reads: shownReads(), ...timingOf(deps) }));
    const definitions = [notesDefinition, reportDefinition(canEscalate)];
    const report = await runTurn(deps, timed, { model: asked, messages, toolbox, definitions, ending: hearing });
    if (report.status !== 'escalate' || !canEscalate) return report;
    basis = 'escalated';
    return ask(strongModel, timed);
  };
  const report = await deps.slots.turns
    .use(TURN_SLOT_MS, () => inTime(deps, attempt, (timed) => ask(model, timed)))
    .catch((error: unknown) => asFault(gapOf(deps, error), error instanceof BudgetReached ? 'budget' : 'model'));

  const left = unread('status' in report ? report.status : undefined);
  return judged(gathered, {
    report,
    basis,
    told: run.trial ? [] : withToldItems(deps, owner, told, toolbox.reads),
    named,
    reported: hearing.findings,
    reads: shownReads(),
    unread: left,
    excuse: left.every(isExcused) ? (standing?.excuse ?? null) : hearing.excuse,
    triedToAct: toolbox.tried.size > 0,
    acted: toolbox.tried.has('done'),
    failedCalls: toolbox.failedCalls,
    waiting: toolbox.waiting,
    sawPrivate: toolbox.inView.private,
    notepad: notepadOf(toolbox, briefing),
    storedSnapshotKeys: deps.store.snapshots.keys(owner),
  });
}
