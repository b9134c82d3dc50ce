// Which checks may share a model's turn.
import { SEND_TOOL } from '../../agent/toolbox.ts';
import { looksSeldom } from '../../core/check-timing.ts';
import { type Check, EVENT_CHECK_ID } from '../../core/checklist/check.ts';
import type { Context } from '../context.ts';
import { reachesOthers } from '../delivery/routing.ts';
import { ownerOf, targetOf, type Tracked } from './checklist.ts';
import type { Pending } from './pending.ts';

const MAX_CHECKS_A_TURN = 12;

export function grantsOf({ store }: Context, check: Check): string[] {
  return store.grants
    .all()
    .filter(({ owner }) => owner === ownerOf(check))
    .map(({ tool, scope }) => `${tool} ${scope}`)
    .sort();
}

export function writesToOthers(context: Context, { check, state }: Tracked): boolean {
  return (
    state.alone ||
    reachesOthers(context, targetOf(context, check)) ||
    grantsOf(context, check).some((grant) => grant.startsWith(`${SEND_TOOL} `))
  );
}

/**
 * A model uses whatever is in its prompt. A check that starts afresh would take another's news for its own, and so never get a
 * cursor; and any check could rest an `ok` on another's failed read. So those are kept apart.
 */
function footingOf({ check, evidence, afresh }: Pending, all: Pending[]): string {
  if (evidence.some(({ error }) => error)) return 'failed';
  return afresh && check.id !== EVENT_CHECK_ID && all.some((other) => other.evidence.some(({ replayed }) => replayed)) ? 'afresh' : 'read';
}

/** Such a question is new each day because it reads nothing. In a shared turn, a neighbour's read would count for it too. */
function mayBeDailyQuestion({ check, state }: Tracked): boolean {
  return looksSeldom(check) && state.last?.status === 'alert';
}

export function groupIntoTurns(context: Context, pending: Pending[]): Pending[][] {
  const keyOf = (one: Pending): unknown =>
    writesToOthers(context, one) || mayBeDailyQuestion(one)
      ? one
      : JSON.stringify([targetOf(context, one.check), grantsOf(context, one.check), footingOf(one, pending)]);
  return [...Map.groupBy(pending, keyOf).values()].flatMap((group) => [
    ...Map.groupBy(group, (_, index) => Math.floor(index / MAX_CHECKS_A_TURN)).values(),
  ]);
}
