// Turns what a look reported into inbox items, and records why each did or did not notify.
import type { Item } from '../../contract/inbox.ts';
import type { Decision, Owner } from '../../contract/runs.ts';
import { type Edge, judgeFinding, notifies } from '../../core/finding-rules.ts';
import { DAY_MS } from '../../core/units.ts';
import { type Finding, hasTextKey } from '../../core/verdict/report.ts';
import type { Context } from '../context.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import { HELD_KEY, tellOfHeld } from './held.ts';
import { addItem, announce, ownerName, titleOf } from './items.ts';

const MAX_NOTIFICATIONS_A_LOOK = 10;
const MAX_KNOWN_SHOWN = 20;

export interface Look {
  owner: Owner;
  target: string;
  findings: Finding[];
  /** The look saw everything, so what it leaves out is no longer true. */
  complete: boolean;
  /** It read something new, so what it finds are events. */
  hasNews: boolean;
  /** Something else that it read is not as it was. */
  stateChanged: boolean;
  /** No model looked: the last verdict stood, which leaves out the events that it told. */
  replayed: boolean;
  edge: Edge;
  /** Whether the check is still within its daily limit, for usual findings and for urgent ones. */
  mayNotify: { usual: boolean; urgent: boolean };
}

function knownItem({ store }: Context, look: Look, tracked: Item[], finding: Finding): Item | undefined {
  // A plain-text alert belongs to whichever checks shared its turn.
  const sameText = hasTextKey(finding) ? store.items.withKey('finding', finding.key) : undefined;
  if (sameText?.target === look.target) return sameText;
  const sameWords = (item: Item): boolean =>
    !look.hasNews && item.looksAbsent === 0 && item.title === finding.title && item.body === finding.body;
  return store.items.withKey('finding', finding.key, look.owner) ?? tracked.find(sameWords);
}

/** One with an end may be a meeting that came into view beside the news, but only if more than the news has changed. */
function isEvent({ hasNews, stateChanged }: Pick<Look, 'hasNews' | 'stateChanged'>, { expiresAtMs }: Finding): boolean {
  return hasNews && (expiresAtMs === null || !stateChanged);
}

/** Whether the finding will be a condition in the inbox, so that a replay which left it out would resolve it. */
export function staysTrue(
  { store, clock }: Context,
  look: Pick<Look, 'owner' | 'hasNews' | 'stateChanged' | 'edge'>,
  finding: Finding,
): boolean {
  if (!isEvent(look, finding)) return true;
  const known = store.items.withKey('finding', finding.key, look.owner);
  return known?.event === false && judgeFinding(known, finding, look, clock.nowMs()) !== 'new';
}

export function lapse({ store }: Context, item: Item): boolean {
  const resolves = !item.event && (item.state === 'open' || item.state === 'snoozed');
  store.items.update(item.id, { looksAbsent: item.looksAbsent + 1, ...(resolves && { state: 'resolved', snoozedUntilAtMs: null }) });
  return resolves;
}

/** One that was held was never announced, and has its place in a summary. */
function wasDroppedUnsent({ store }: Context, { id, notifiedAtMs }: Item): boolean {
  return notifiedAtMs !== null && store.outbox.ofItem(id).every(({ state }) => state === 'dropped');
}

function isPastDailyLimit({ mayNotify, target }: Look, { urgent }: Item, reason: Decision['reason']): boolean {
  return target !== 'none' && reason !== 'still-true' && !mayNotify[urgent ? 'urgent' : 'usual'];
}

export function applyLook(context: Context, run: ActiveRun, look: Look): void {
  const { store, clock } = context;
  const { owner, target } = look;
  const checkId = ownerName(context, owner);
  const tracked = store.items.tracked(owner);
  const reported = new Set<number>();
  const decide = (item: Item, reason: Decision['reason']): void =>
    void run.decisions.push({ checkId, itemId: item.id, title: titleOf(item), notified: notifies(reason), reason });
  const where = { owner, target, runId: run.row.id };

  const held: Item[] = [];
  let notifications = 0;
  for (const finding of look.findings.toSorted((a, b) => Number(b.urgent) - Number(a.urgent))) {
    const known = knownItem(context, look, tracked, finding);
    if (known && reported.has(known.id)) continue;
    const reason = judgeFinding(known, finding, look, clock.nowMs());
    let item: Item;
    if (!known || reason === 'new') {
      if (known) {
        reported.add(known.id);
        store.items.update(known.id, { looksAbsent: 2, ...(!known.event && known.state !== 'done' && { state: 'resolved' }) });
      }
      item = addItem(context, { kind: 'finding', ...finding, ...where, event: isEvent(look, finding) });
    } else {
      // A key repeated with no words of its own must not wipe the brief that it stands for.
      const body = finding.body || (finding.title === known.title ? known.body : '');
      item = {
        ...known,
        ...finding,
        body,
        urgent: known.urgent || finding.urgent,
        target,
        looksAbsent: 0,
        state: reason === 'came-back' ? 'open' : known.state,
      };
      store.items.update(item.id, item);
      if (reason === 'came-back' && wasDroppedUnsent(context, item)) announce(context, item, { inConversation: false });
    }
    reported.add(item.id);
    if (!notifies(reason)) decide(item, reason);
    else if (notifications >= MAX_NOTIFICATIONS_A_LOOK || isPastDailyLimit(look, item, reason)) {
      held.push(item);
      decide(item, 'too-many');
    } else {
      notifications++;
      announce(context, item);
      decide(item, target === 'none' ? 'target-none' : reason);
    }
  }
  if (held.length > 0) tellOfHeld(context, where, held);
  if (!look.complete) return;
  const isAbsent = (item: Item): boolean => !reported.has(item.id) && !(look.replayed && item.event && item.looksAbsent === 0);
  for (const item of tracked) if (isAbsent(item) && lapse(context, item)) decide(item, 'resolved');
}

/** What was asked on an earlier day is over, answered or not, so the same words are new today. */
export function endEarlierAsks(context: Context, owner: Owner): void {
  for (const item of context.store.items.tracked(owner)) {
    if (item.state !== 'snoozed' && context.clock.nowMs() - item.createdAtMs >= DAY_MS / 2) lapse(context, { ...item, looksAbsent: 1 });
  }
}

/** What the model is shown of a check's open findings, and of what was said and done in the last day. */
export function knownLines({ store, clock }: Context, owner: Owner): string[] {
  const sinceMs = clock.nowMs() - DAY_MS;
  const findings = store.items
    .known(owner, sinceMs, MAX_KNOWN_SHOWN)
    .filter(({ key }) => key !== HELD_KEY)
    .map((item) => `${item.key} (${item.state}): ${titleOf(item)}`);
  const actions = store.actions
    .recent(owner, sinceMs)
    .filter(({ state }) => state !== 'failed')
    .slice(-5);
  const hoursAgo = (atMs: number): number => Math.floor(((clock.nowMs() - atMs) / DAY_MS) * 24);
  return [...findings, ...actions.map(({ summary, atMs }) => `Done ${hoursAgo(atMs)} h ago: ${titleOf({ title: '', body: summary })}`)];
}
