// Puts a group of checks to a model, and escalates or sets apart those that need it.
import { gather } from '../../agent/evidence.ts';
import { judge } from '../../agent/loop.ts';
import { EVENT_CHECK_ID } from '../../core/checklist/check.ts';
import { traitsOf } from '../../core/failure.ts';
import { type Context, say, settingsOf } from '../context.ts';
import { knownLines } from '../inbox/findings.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import { BudgetReached } from '../runs/budget.ts';
import { buildTurn } from './briefing.ts';
import { curbChatter } from './chatter.ts';
import { ownerOf, type Tracked } from './checklist.ts';
import { isSound, type Outcome, outcomeOf } from './outcome.ts';
import type { Setting, Pending } from './pending.ts';
import { hasStateChanged, remember } from './replay.ts';
import { weigh } from './verdict.ts';
import { memoryOf, readWatch } from './watch.ts';

export function failedOutcome(run: ActiveRun, { check, state }: Tracked, error: unknown): Outcome {
  const isBudget = error instanceof BudgetReached;
  return outcomeOf(
    check,
    { status: isBudget ? 'unable' : 'failed', basis: 'model', reason: run.explain(error) },
    {
      trouble: { cause: isBudget ? 'budget' : 'model', ...traitsOf(error) },
      memory: { standing: state.standing && { ...state.standing, holdsUntilAtMs: 0 } },
    },
  );
}

/** What a check wrote to the workspace must not wake it again. */
async function absorbOwnWriting(context: Context, { run, offer }: Setting, outcome: Outcome): Promise<void> {
  const { check, memory } = outcome;
  const touching = offer.tools.filter((tool) => tool.touchesWorkspace);
  if (!run.steps.some((step) => step.effect === 'action' && step.outcome === 'done' && touching.some(({ name }) => name === step.tool)))
    return;
  if (check.watch?.kind === 'file' && memory.watch) {
    const reading = await readWatch(context, run, check.watch, null).catch(() => null);
    if (reading) memory.watch = memoryOf(check, reading, memory.watch.wasTrue);
  }
  for (const [index, read] of outcome.evidence.entries()) {
    const tool = touching.find(({ name }) => name === read.tool);
    if (tool?.effect === 'read') outcome.evidence[index] = await gather(run, tool, read.args, read);
  }
}

export async function takeTurn(context: Context, setting: Setting, group: Pending[], escalated = false): Promise<Outcome[]> {
  const { run, offer } = setting;
  const strongModel = settingsOf(context).model ?? setting.model;
  const model = escalated ? strongModel : setting.model;
  if (model === null) {
    const trouble = { cause: 'no-model', needsUser: true } as const;
    return group.map(({ check }) => outcomeOf(check, { status: 'unable', basis: 'code', reason: say(context, 'noModel') }, { trouble }));
  }
  const canEscalate = model !== strongModel;
  const { toolbox, subjects, messages } = buildTurn(context, setting, group, canEscalate);
  for (const { check, watched } of group) {
    // News is shown again after a bad end, and what was done about it is known. Any other look must not be made afresh.
    if (watched && !watched.hasNews) run.beforeActing.set(ownerOf(check), () => context.store.checks.update(check.id, watched.memory));
  }

  let verdicts: Awaited<ReturnType<typeof judge>>;
  try {
    verdicts = await judge({ run, toolbox, model, subjects, messages }, canEscalate);
  } catch (error) {
    return group.map((one) => failedOutcome(run, one, error));
  }

  const conclude = async (one: Pending): Promise<Outcome[]> => {
    const { check, state, watched } = one;
    const owner = ownerOf(check);
    const verdict = verdicts.get(check.id);
    if (toolbox.needOwnTurn.has(check.id)) {
      const outcomes = await takeTurn(context, setting, [{ ...one, state: { ...state, alone: true } }], escalated);
      return outcomes.map((outcome) => ({ ...outcome, memory: { ...outcome.memory, alone: true } }));
    }
    if (verdict?.status === 'escalate' && !escalated) {
      return takeTurn(context, setting, [{ ...one, evidence: toolbox.evidence.filter((read) => read.owner === owner) }], true);
    }
    const outcome = weigh(check, verdict, toolbox, { basis: escalated ? 'escalated' : 'model', offer });
    if (check.id !== EVENT_CHECK_ID) Object.assign(outcome, curbChatter(context, setting, one, outcome));
    const sound = isSound(outcome.result);
    if (watched) Object.assign(outcome, watched, { memory: sound ? { ...watched.memory } : {} });
    await absorbOwnWriting(context, setting, outcome);
    outcome.memory.sawPrivate = toolbox.hasReadPrivate && outcome.findings.length + knownLines(context, owner).length > 0;
    if (watched) return [outcome];
    outcome.stateChanged = hasStateChanged(one, outcome.evidence);
    const mayStand = !toolbox.faultOf(owner) && !toolbox.hasActed(owner) && (sound || verdict?.status === 'unable');
    const { standing, lookAtMs } = remember(context, setting, one, outcome, {
      holdsUntil: verdict?.holdsUntil ?? null,
      mayStand,
      borrowed: toolbox.borrowedBy(owner),
    });
    const result = { ...outcome.result, holdsUntilAtMs: standing?.holdsUntilAtMs || null };
    return [{ ...outcome, result, lookAtMs, memory: { ...outcome.memory, standing } }];
  };
  return (await Promise.all(group.map(conclude))).flat();
}
