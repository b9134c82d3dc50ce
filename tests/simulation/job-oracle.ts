// Works out, with none of the engine's calendar code, when each job is due, and holds the history against that.
import { DateTime } from 'luxon';
import type { JobInput } from '../../main/contract/jobs.ts';
import type { Run } from '../../main/contract/runs.ts';
import { HOUR_MS, SECOND_MS } from '../../main/core/units.ts';
import type { Life } from './life.ts';

const BACKUP_EVERY_MS = 7 * HOUR_MS;

interface Plan {
  input: JobInput & { name: string };
  /** The first occurrence after an instant, in the computer's `zone`. `lastMs` is the occurrence that was to come next. */
  after(afterMs: number, zone: string, lastMs: number): number;
}

/** The first moment of each fitting day at which the clock reads this time or later. */
function atTime(afterMs: number, zone: string, [hour, minute]: number[], fits = (_: DateTime) => true) {
  for (let day = DateTime.fromMillis(afterMs, { zone }).startOf('day'); ; day = day.plus({ days: 1 })) {
    let time = day.plus({ hours: Math.max(hour - 1, 0) });
    while (time.hour * 60 + time.minute < hour * 60 + minute) time = time.plus({ minutes: 30 });
    if (time.toMillis() > afterMs && fits(day)) return time.toMillis();
  }
}

const plans: Plan[] = [
  {
    input: { name: 'Night report', task: 'message', text: 'Report.', schedule: { cron: '30 2 * * *', zone: 'Europe/Madrid' } },
    after: (afterMs) => atTime(afterMs, 'Europe/Madrid', [2, 30]),
  },
  {
    input: { name: 'Stand up', task: 'reminder', text: 'Stand up', schedule: { cron: '0 8 * * *' } },
    after: (afterMs, zone) => atTime(afterMs, zone, [8, 0]),
  },
  {
    input: { name: 'Bins', task: 'system-event', text: 'Bins', schedule: { cron: '0 23 * * 2', zone: 'America/Santiago' } },
    after: (afterMs) => atTime(afterMs, 'America/Santiago', [23, 0], ({ weekday }) => weekday === 2),
  },
  {
    input: { name: 'Backup', task: 'message', text: 'Make a backup.', schedule: { every: '7h' } },
    after: (afterMs, _, lastMs) => lastMs + Math.max(0, Math.floor((afterMs - lastMs) / BACKUP_EVERY_MS) + 1) * BACKUP_EVERY_MS,
  },
];

interface Followed extends Plan {
  id: string;
  on: boolean;
  nextMs: number;
  /** Not yet found in the history. `timely` fell due with Vigil running, and `latest` is the one to catch up. */
  owed: Map<number, 'timely' | 'latest' | 'passed'>;
  everDue: Set<number>;
  /** Run under a clock that was ahead. They come round again, and must not run again. */
  ranAhead: Set<number>;
}

const standsFor = (row: Run, atMs: number) => row.scheduledAtMs! <= atMs && atMs <= (row.missedThroughAtMs ?? row.scheduledAtMs!);
const endedWell = ({ status }: Run) => status === 'ok';

export class JobOracle {
  private readonly jobs: Followed[] = [];
  private readonly acted = new Set<number | null>();
  private readonly life: Life;

  constructor(life: Life) {
    this.life = life;
  }

  async begin() {
    const { world } = this.life;
    for (const plan of plans) {
      const { id } = await world.call('jobs.add', plan.input);
      const { wallMs, zoneName } = world.clock;
      this.jobs.push({
        ...plan,
        id,
        on: true,
        nextMs: plan.after(wallMs, zoneName, wallMs),
        owed: new Map(),
        everDue: new Set(),
        ranAhead: new Set(),
      });
    }
    await world.call('grants.add', { owner: 'job:Backup', tool: 'backup', scope: 'all' });
  }

  /** Notes what has fallen due since the last call. */
  advance({ watching }: { watching: boolean }) {
    const { wallMs, zoneName } = this.life.world.clock;
    for (const job of this.jobs.filter(({ on }) => on)) {
      for (let atMs = job.nextMs; atMs <= wallMs; atMs = job.nextMs) {
        job.nextMs = job.after(atMs, zoneName, atMs);
        job.owed.set(atMs, watching ? 'timely' : job.nextMs > wallMs && wallMs - atMs < 11 * HOUR_MS ? 'latest' : 'passed');
        job.everDue.add(atMs);
      }
    }
  }

  /** A job with no zone keeps its date and its time of day. */
  zoneChanged(from: string, to: string) {
    for (const job of this.jobs.filter(({ input: { schedule } }) => schedule.cron && !schedule.zone)) {
      job.nextMs = DateTime.fromMillis(job.nextMs, { zone: from }).setZone(to, { keepLocalTime: true }).toMillis();
    }
  }

  /** What lies ahead again is owed again, unless it has run. */
  clockSetBack() {
    const { wallMs, zoneName } = this.life.world.clock;
    for (const job of this.jobs) {
      for (const { status, scheduledAtMs } of this.rowsOf(job))
        if (status !== 'missed' && scheduledAtMs! > wallMs) job.ranAhead.add(scheduledAtMs!);
      const ahead = [...job.owed.keys()].filter((atMs) => atMs > wallMs);
      for (const atMs of ahead) job.owed.delete(atMs);
      // One that still waited behind a retry keeps its time.
      const waiting = ahead.filter((atMs) => !this.rowsOf(job).some((row) => standsFor(row, atMs)));
      job.nextMs = job.input.schedule.every ? Math.min(job.nextMs, wallMs + BACKUP_EVERY_MS, ...waiting) : job.after(wallMs, zoneName, 0);
    }
  }

  /** Only while nothing is owed: what a job owes is let go when it is switched off. */
  async switchOne() {
    const { world, dice } = this.life;
    const job = this.jobs.find(({ on }) => !on) ?? dice.pick(this.jobs.filter(({ input }) => input.schedule.cron));
    job.on = !job.on;
    job.nextMs = job.after(world.clock.wallMs, world.clock.zoneName, 0);
    await world.call('jobs.edit', { id: job.id, changes: { enabled: job.on } });
  }

  /** The report has private results behind it when it goes to the team. */
  async shareReport() {
    const { world, dice } = this.life;
    await world.call('jobs.edit', { id: this.jobs[0].id, changes: { target: dice.pick(['team', 'phone']) } });
  }

  sawAction() {
    const [{ scheduledAtMs }] = this.life.world.ports.store.runs.list({ jobId: this.jobs.at(-1)!.id, status: 'running', limit: 1 });
    if (this.acted.has(scheduledAtMs)) this.life.broke('once', `the backup of ${this.life.when(scheduledAtMs!)} was made twice`);
    this.acted.add(scheduledAtMs);
  }

  private rowsOf({ id }: Followed) {
    return this.life.world.ports.store.runs.list({ jobId: id, limit: 600 }).reverse();
  }

  /** For a time when all has worked for hours. */
  audit(afterRunId: number) {
    const { life } = this;
    for (const job of this.jobs) {
      const { name } = job.input;
      const rows = this.rowsOf(job);
      for (const row of rows.filter(({ id }) => id > afterRunId)) {
        if (!job.everDue.has(row.scheduledAtMs!))
          life.broke('once', `${name} has a run for ${life.when(row.scheduledAtMs!)}, when it was not due`);
        if (endedWell(row)) life.told.expect(name);
      }
      for (const [atMs, how] of job.owed)
        this.auditOccurrence(`${name} of ${life.when(atMs)}`, rows, atMs, job.ranAhead.has(atMs) ? 'passed' : how);
      job.owed.clear();
    }
  }

  private auditOccurrence(what: string, rows: Run[], atMs: number, how: string) {
    const { life } = this;
    const own = rows.filter((row) => standsFor(row, atMs));
    const [first, last] = [own[0], own.at(-1)!];
    if (!first) return life.broke('once', `${what} was neither run nor recorded as missed`);
    const isRetried = ({ status }: Run) => status === 'failed' || status === 'interrupted';
    if (!own.slice(0, -1).every(isRetried) || (last.status === 'missed' && own.length > 1))
      life.broke('once', `${what} is in the history as ${own.map(({ status }) => status)}`);
    life.count(first.status === 'missed' ? 'occurrences missed' : 'occurrences run');
    // An earlier occurrence that is still being tried goes first.
    const before = rows.findLast(({ id, status }) => id < first.id && status !== 'missed');
    if (how === 'passed' || (before && (!endedWell(before) || before.finishedAtMs! > atMs))) return;
    if (first.status === 'missed') life.broke('once', `${what} was recorded as missed, but could have run`);
    else if (how === 'timely' && first.startedAtMs - atMs > SECOND_MS)
      life.broke('stall', `${what} started at ${life.when(first.startedAtMs)}`);
  }
}
