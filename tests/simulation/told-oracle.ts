// What the user was owed of reminders and reports, against what reached the phone and the desktop.
import type { Item } from '../../main/contract/inbox.ts';
import type { Notice } from '../../main/core/ports/channels.ts';
import { DAY_MS, HOUR_MS } from '../../main/core/units.ts';
import type { Life } from './life.ts';

type Way = 'channel' | 'desktop';

export class ToldOracle {
  /** By title: when each telling is due. */
  private readonly owed = new Map<string, { dueMs: number[]; givenUp: number; early: number }>();
  /** By title: the idempotency keys, by which the service drops a repeat. */
  private readonly phone = new Map<string, Set<string>>();
  private readonly desktop = new Set<string>();
  private desktopListWasCut = false;
  private lastRefusedAtMs = { channel: 0, desktop: 0 };
  private lastItemId = 0;
  private readonly life: Life;

  constructor(life: Life) {
    this.life = life;
  }

  expect(title: string, dueMs = 0) {
    const entry = this.owed.get(title) ?? { dueMs: [], givenUp: 0, early: 0 };
    entry.dueMs.push(dueMs);
    this.owed.set(title, entry);
    this.life.count('messages owed');
  }

  /** A reminder that a wrong clock brought more than a day early comes again at its real time. */
  clockSetBack(fromMs: number) {
    const { wallMs } = this.life.world.clock;
    for (const [title, entry] of this.owed)
      entry.early += Number(entry.dueMs[0] > wallMs + DAY_MS && (entry.dueMs[0] <= fromMs || this.phone.has(title)));
  }

  attempt(way: Way) {
    const { outside, world } = this.life;
    if (outside.down.has(way)) this.lastRefusedAtMs[way] = Math.max(this.lastRefusedAtMs[way], world.clock.wallMs);
    outside.reach(way);
  }

  onPhone(title: string, idempotencyKey: string) {
    this.phone.set(title, (this.phone.get(title) ?? new Set<string>()).add(idempotencyKey));
  }

  onDesktop({ title, body, itemId }: Notice) {
    for (const line of itemId === null ? body.split('\n') : [title]) this.desktop.add(line);
    if (itemId === null && /\n\+\d+$/.test(body)) this.desktopListWasCut = true;
  }

  /** A delivery may be given up once the way has refused it for a day, and then shows as failed. */
  private timesGivenUp(item: Item, way: Way) {
    const deliveries = this.life.world.ports.store.outbox
      .ofItem(item.id)
      .filter(({ channel }) => (channel === 'desktop') === (way === 'desktop'));
    return deliveries.filter(({ state, createdAtMs }) => state === 'failed' && this.lastRefusedAtMs[way] >= createdAtMs + 23 * HOUR_MS)
      .length;
  }

  /** For a time when all has worked for hours. */
  audit() {
    const { life } = this;
    const items = life.world.ports.store.items.list({ view: 'all', limit: 1000 }).filter(({ id }) => id > this.lastItemId);
    for (const item of items) {
      const givenUp = this.timesGivenUp(item, 'channel');
      const entry = this.owed.get(item.title);
      if (entry) entry.givenUp += givenUp;
      life.count('deliveries given up', givenUp);
      if (item.state !== 'open' && item.state !== 'done') continue;
      const wasSent = life.world.ports.store.outbox.ofItem(item.id).some(({ state, channel }) => state === 'sent' && channel === 'desktop');
      // A finding's words may have changed since it was sent.
      const wasShown = this.desktop.has(item.title) || (wasSent && (this.desktopListWasCut || !entry));
      if (!wasShown && this.timesGivenUp(item, 'desktop') === 0) life.broke('lost', `"${item.title}" never reached the desktop`);
    }
    for (const [title, { dueMs, givenUp, early }] of this.owed) {
      const [times, due] = [this.phone.get(title)?.size ?? 0, dueMs.filter((atMs) => atMs < life.world.clock.wallMs - HOUR_MS).length];
      if (times + givenUp < due) life.broke('lost', `"${title}" reached the phone ${times} times of ${due}`);
      if (times > dueMs.length + early) life.broke('once', `"${title}" reached the phone ${times} times, for ${dueMs.length}`);
    }
    this.lastItemId = items[0]?.id ?? this.lastItemId;
    this.desktop.clear();
    this.desktopListWasCut = false;
  }
}
