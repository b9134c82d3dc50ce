// Asks `reconcile` what the user hears of a look, and stores its answer in the inbox and the outbox.
import type { FixAt, Item } from '../../contract/inbox.ts';
import type { Owner } from '../../contract/runs.ts';
import { type Finding, itemKey, wordsOver } from '../../core/alerts/finding.ts';
import type { Told } from '../../core/alerts/identify.ts';
import { titleOf } from '../../core/alerts/notice.ts';
import {
  type Alert,
  type Change,
  type Known,
  type Look,
  notifies,
  plainRules,
  reconcile,
  type Rules,
} from '../../core/alerts/reconcile.ts';
import { describeDuration } from '../../core/duration.ts';
import type { BaseDeps, Takes } from '../../core/ports/all.ts';
import type { Read } from '../../core/reads/read.ts';
import { digest } from '../../core/text.ts';
import { blanked, say, userLanguage } from '../base/index.ts';
import { addItem, announce, ownerName } from './items.ts';
import { enqueueTo, type InboxDeps } from './routing.ts';

/** Whose alerts they are, and where they go. */
export interface Teller {
  /** Null for Vigil's own problems. */
  owner: Owner | null;
  target: string;
  runId?: number | null;
  fixAt?: FixAt | null;
  /** A model wrote them, so a longer body that was told since then is not given up for a shorter one. */
  keepsBriefsSinceMs?: number;
  /** No stranger had a hand in their words. */
  ownWords?: boolean;
  recovered?: string;
}

export type Applied = Change & { itemId: number | null; title: string };

const alertsKey = (owner: Owner | null): string => owner ?? 'vigil';

function knownOf(
  { store }: Takes<'store'>,
  owner: Owner | null,
  keys: string[],
  findings: Finding[],
): Map<string, Known & { item?: Item }> {
  const known = keys.flatMap((key): [string, Known & { item?: Item }][] => {
    const alert = store.alerts.get(alertsKey(owner), key);
    return alert ? [[key, { alert, item: store.items.get(alert.itemId ?? 0) }]] : [];
  });
  const events = findings.filter(({ event }) => event && owner !== null);
  return new Map([...known, ...events.map(({ key }) => [key, { item: store.items.withKey('finding', key, owner ?? undefined) }] as const)]);
}

function wordsOf(deps: BaseDeps, teller: Teller, { alert, reason }: Change, finding: Finding, item?: Item): Pick<Item, 'title' | 'body'> {
  if (alert?.unsteady && teller.owner) {
    const title = say(deps, 'unsteady', { id: ownerName(deps, teller.owner) });
    return { title, body: [finding.title, finding.body, say(deps, 'unsteadyDetail')].filter(Boolean).join('\n') };
  }
  const hasBrief = item && item.createdAtMs >= (teller.keepsBriefsSinceMs ?? Infinity) && item.target === teller.target;
  return wordsOver(hasBrief ? item : undefined, finding, reason === 'update' || reason === 'turned-urgent');
}

function tellRecovery(deps: InboxDeps, { owner, recovered }: Teller, item: Item, was: Alert, wellAtMs: number): string {
  const title = recovered ?? say(deps, was.unsteady ? 'steady' : 'recovered', { id: owner ? ownerName(deps, owner) : '' });
  const duration = describeDuration(wellAtMs - was.beganAtMs, userLanguage(deps));
  const recovery = { title, body: say(deps, 'lasted', { duration, title: titleOf(item) }) };
  for (const { channel, recipient, state } of deps.store.outbox.ofItem(item.id)) {
    if (state === 'sent' || state === 'pending') enqueueTo(deps, item.id, { channel, recipient }, recovery);
  }
  return title;
}

function apply(deps: InboxDeps, teller: Teller, change: Change, { alert: was, item: old }: Known & { item?: Item } = {}): Applied {
  const { store, clock } = deps;
  const { owner, target, runId = null, fixAt = null, ownWords } = teller;
  const { key, finding, reason } = change;
  const resolve = ({ id, state }: Item): void =>
    store.items.update(id, { state: state === 'done' ? 'done' : 'resolved', resolvedAtMs: clock.nowMs() });
  let item = old;
  if (finding && change.item === 'open') {
    if (old?.resolvedAtMs === null) resolve(old);
    const { urgent, expiresAtMs, event = false } = finding;
    const links = { kind: owner ? ('finding' as const) : ('problem' as const), owner, key, target, runId, fixAt };
    item = addItem(deps, { ...links, ...wordsOf(deps, teller, change, finding), urgent, expiresAtMs, event });
  } else if (finding && change.item && old) {
    const fresh = { ...blanked(deps, wordsOf(deps, teller, change, finding, old)), target, expiresAtMs: finding.expiresAtMs };
    const reopened = change.item === 'reopen' && ({ state: reason === 'snoozed' ? 'snoozed' : 'open', resolvedAtMs: null } as const);
    item = { ...old, ...fresh, urgent: old.urgent || finding.urgent, ...reopened };
    if (digest(item) !== digest(old)) store.items.update(item.id, item);
  } else if (old?.resolvedAtMs === null && (change.item === 'resolve' || (old.state === 'done' && change.alert?.phase !== 'firing')))
    resolve(old);
  if (!finding?.event) store.alerts.set(alertsKey(owner), key, change.alert && { ...change.alert, itemId: item?.id ?? null });

  const applied = {
    ...change,
    itemId: change.alert?.phase === 'pending' ? null : (item?.id ?? null),
    title: titleOf(finding ?? item ?? { title: key, body: '' }),
  };
  if (!item) return applied;
  if (was && (reason === 'recovered' || reason === 'steady'))
    return { ...applied, title: tellRecovery(deps, teller, item, was, change.alert?.wellSinceAtMs ?? clock.nowMs()) };
  const wasNeverSent = reason === 'came-back' && store.outbox.ofItem(item.id).every(({ state }) => state === 'dropped');
  if (notifies(reason) || wasNeverSent) announce(deps, item, { inConversation: !wasNeverSent, ownWords });
  return applied;
}

/** `keys` narrows the look to some of the owner's alerts. */
export function applyLook(deps: InboxDeps, teller: Teller, look: Look, rules: Rules, keys?: string[]): Applied[] {
  const known = knownOf(deps, teller.owner, keys ?? deps.store.alerts.keys(alertsKey(teller.owner)), look.findings);
  return reconcile(known, look, rules).map((change) => apply(deps, teller, change, known.get(change.key)));
}

/** For a check that is gone, or now watches something else. One that `mayReturn` is remembered, so as not to tell the same again. */
export function endAlerts(deps: InboxDeps, owner: Owner, { mayReturn }: { mayReturn: boolean }): void {
  for (const key of deps.store.alerts.keys(owner)) {
    const alert = deps.store.alerts.get(owner, key);
    if (alert?.unsteady) deps.store.alerts.set(owner, key, { ...alert, phase: 'firing', unsteady: false });
  }
  const look = { nowMs: deps.clock.nowMs(), findings: [], complete: true, hasCause: true };
  applyLook(deps, { owner, target: 'none' }, look, { ...plainRules, damps: mayReturn });
  if (!mayReturn) deps.store.alerts.clear(owner);
}

const asTold = (item: Item, firing: boolean): Item & Told => ({ ...item, key: item.key ?? '', firing });

/** What a check keeps open or has told since an instant, newest first. */
export function toldBy({ store }: Takes<'store'>, owner: Owner, sinceMs: number): (Item & Told)[] {
  const alerts = store.alerts.keys(owner).flatMap((key) => store.alerts.get(owner, key) ?? []);
  const firing = alerts.flatMap(({ phase, itemId }) => (phase === 'firing' && store.items.get(itemId ?? 0)) || []);
  const lately = store.items.findingsOf(owner, sinceMs, 20).filter(({ key }) => !firing.some((item) => item.key === key));
  return [...firing, ...lately].map((item) => asTold(item, firing.includes(item))).sort((a, b) => b.id - a.id);
}

/** A mail or a line that is shown again may have been told at any time before. */
export function withToldItems({ store }: Takes<'store'>, owner: Owner, told: (Item & Told)[], reads: Read[]): (Item & Told)[] {
  const keys = reads.flatMap(({ result }) => result?.items?.map(itemKey) ?? []).filter((key) => !told.some((one) => one.key === key));
  return [...told, ...keys.flatMap((key) => store.items.withKey('finding', key, owner) ?? []).map((item) => asTold(item, false))];
}
