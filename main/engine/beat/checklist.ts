// The checklist as it is on disk now, with what is remembered of each check.
import type { Owner } from '../../contract/runs.ts';
import { type CheckState, newCheckState } from '../../core/check-state.ts';
import type { Check, Checklist } from '../../core/checklist/check.ts';
import { parseChecklist } from '../../core/checklist/parse.ts';
import { type Context, explain, settingsOf } from '../context.ts';

export interface Tracked {
  check: Check;
  state: CheckState;
}

const lastParsed = new WeakMap<Context, { revision: string; checklist: Checklist }>();

/** A file that cannot be read is a checklist with one problem and no check. The same object is returned while the file is unchanged. */
export function currentChecklist(context: Context): Checklist {
  let revision: string;
  let parse: () => Checklist;
  try {
    const file = context.home.checklist.read();
    [revision, parse] = [file.revision, () => parseChecklist(file.text)];
  } catch (error) {
    revision = explain(context, error);
    parse = () => ({ checks: [], rules: '', problems: [{ line: null, message: revision }] });
  }
  let known = lastParsed.get(context);
  if (known?.revision !== revision) lastParsed.set(context, (known = { revision, checklist: parse() }));
  return known.checklist;
}

export function withStates({ store, clock }: Context, checks: Check[]): Tracked[] {
  const states = new Map(store.checks.all().map((state) => [state.id, state]));
  return checks.map((check) => ({ check, state: states.get(check.id) ?? newCheckState(check.id, clock.nowMs()) }));
}

export function saveState({ store }: Context, state: CheckState): void {
  if (store.checks.get(state.id)) store.checks.update(state.id, state);
  else store.checks.insert(state);
}

export function ownerOf({ id }: { id: string }): Owner {
  return `check:${id}`;
}

export function needsModel(check: Check): boolean {
  return check.text !== '';
}

export function targetOf(context: Context, check: Check): string {
  return check.target ?? settingsOf(context).heartbeat.target;
}
