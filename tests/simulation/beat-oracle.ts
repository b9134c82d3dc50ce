// Holds each beat against what was really so. It is asked after every stretch of time in which nothing outside changed.
import { DateTime } from 'luxon';
import type { CheckResult, Run } from '../../main/contract/runs.ts';
import { HOUR_MS, MINUTE_MS } from '../../main/core/units.ts';
import type { Life } from './life.ts';
import type { Part } from './outside.ts';
import type { Wish } from './reader.ts';

/** The longest that a run may take, with its wait for the network. */
const SLACK_MS = 5 * MINUTE_MS;
const LONGEST_BACKOFF_MS = HOUR_MS;

const partsOf: Record<Wish, Part[]> = {
  mail: ['mail', 'account'],
  meetings: ['calendar'],
  server: ['server'],
  demo: ['calendar', 'server'],
  log: ['disk'],
  pickup: [],
  price: [],
};

const isSound = ({ status }: CheckResult) => status !== 'unable' && status !== 'failed';

export class BeatOracle {
  private lastRunId = 0;
  /** A look with no time is still under way, and counts from the start of the stretch in which its run ends. */
  private readonly lastLooks = new Map<string, { runId: number; atMs: number | null; sound: boolean }>();
  private readonly life: Life;

  constructor(life: Life) {
    this.life = life;
  }

  private isActive(atMs: number) {
    const { hours, world } = this.life;
    if (!hours) return true;
    const time = DateTime.fromMillis(atMs, { zone: hours.timezone ?? world.clock.zoneName }).toFormat('HH:mm');
    return hours.start < hours.end ? time >= hours.start && time < hours.end : time >= hours.start || time < hours.end;
  }

  review(fromMs: number) {
    const { life } = this;
    const { store } = life.world.ports;
    for (const look of this.lastLooks.values()) {
      const isUnderWay = look.atMs === null && store.runs.get(look.runId)?.status === 'running';
      if (!isUnderWay) look.atMs = Math.min(look.atMs ?? fromMs, fromMs);
      else if (life.world.clock.wallMs - fromMs > LONGEST_BACKOFF_MS) life.broke('stall', `run ${look.runId} does not end`);
    }
    const newestId = store.runs.list({ limit: 1 })[0]?.id ?? 0;
    while (this.lastRunId < newestId) {
      const run = store.runs.get(++this.lastRunId);
      if (run?.kind === 'heartbeat') this.reviewBeat(run, fromMs);
    }
    for (const { name } of life.tasks) this.assertNotOverdue(name, fromMs, life.world.clock.wallMs);
  }

  private reviewBeat(run: Run, fromMs: number) {
    const { life } = this;
    // A job's note keeps to the job's time.
    const ids = run.title.split(', ').filter((id) => id !== 'event');
    const isHeld = !this.isActive(run.startedAtMs) || run.startedAtMs < life.pausedUntilMs;
    if (ids.length > 0 && isHeld && !run.manual)
      life.broke('quiet', `${run.title} ran at ${life.when(run.startedAtMs)}, in quiet hours or a pause`);
    life.count('beats');
    for (const id of ids) {
      const result = run.checks.find((check) => check.id === id);
      this.assertNotOverdue(id, fromMs, run.startedAtMs);
      this.lastLooks.set(id, { runId: run.id, atMs: result ? run.startedAtMs : null, sound: !!result && isSound(result) });
      if (result && isSound(result)) this.reviewVerdict(run, result);
    }
  }

  private assertNotOverdue(id: string, fromMs: number, nowMs: number) {
    const { life } = this;
    const { atMs, sound } = this.lastLooks.get(id) ?? { atMs: -Infinity, sound: true };
    const task = life.task(id);
    if (atMs === null || !task) return;
    const everyMs = task.everyMinutes * MINUTE_MS;
    let dueMs = Math.max(atMs + (sound ? everyMs : Math.max(everyMs, LONGEST_BACKOFF_MS)), fromMs, life.pausedUntilMs);
    // The hours open and close on the half hour in every zone used.
    for (; dueMs + SLACK_MS < nowMs; dueMs = (Math.floor(dueMs / (30 * MINUTE_MS)) + 1) * 30 * MINUTE_MS) {
      if (this.isActive(dueMs) && this.isActive(dueMs + SLACK_MS))
        return life.broke('stall', `${id} was due at ${life.when(dueMs)}, and had not run by ${life.when(nowMs)}`);
    }
  }

  private reviewVerdict({ startedAtMs }: Run, { id, status, basis }: CheckResult) {
    const { life } = this;
    if (basis === 'replay') life.count('verdicts replayed');
    const needed = id === 'errors' ? partsOf.log : (life.task(id)?.wishes.flatMap((wish) => partsOf[wish]) ?? []);
    const unread = needed.find((part) => life.outside.down.has(part));
    if (unread && status !== 'waiting') life.broke('false-ok', `${id} was ${status} at ${life.when(startedAtMs)}, with the ${unread} down`);
  }
}
