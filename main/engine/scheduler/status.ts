// Is it working? The tray, the window and `vigil status` all show this one answer, computed from the checks.
import type { Health, Status } from '../../contract/status.ts';
import { isActive } from '../../core/active-hours.ts';
import { conditionOf, quietness } from '../../core/check-condition.ts';
import { ownerOf, type Tracked } from '../../core/check-state.ts';
import { earliest } from '../../core/check-timing.ts';
import { usageOf } from '../../core/cost-figures.ts';
import { dueAtMs } from '../../core/jobs/job.ts';
import { describeProblems, shortTime } from '../../core/phrases/brief.ts';
import { hasDesktop } from '../../core/ports/all.ts';
import { type InboxDeps, isKnownTarget, ownerTarget, routeOf, unknownTarget } from '../alerts/routing.ts';
import { isFirstStart, isSpendingHeld, localNow, say, timingOf, userLanguage } from '../base/index.ts';
import { currentChecklist, planBeat, trackedChecks } from '../checks/checklist.ts';
import { currentPause, isHeartbeatOff } from '../checks/pause.ts';
import { spendOfThis } from '../turns/budget.ts';
import type { TurnDeps } from '../turns/run.ts';
import { overdueWork } from './overdue.ts';

type StatusDeps = InboxDeps & Pick<TurnDeps, 'runs' | 'work'>;

function deliveryWarnings(deps: StatusDeps, target: string): string[] {
  const count = deps.store.outbox.undeliveredCount();
  const noRoute = deps.work.started && !hasDesktop(deps) && target !== 'none' && routeOf(deps, ownerTarget(deps)) === null;
  return [
    ...(noRoute ? [say(deps, routeOf(deps, target) ? 'noPrivateRoute' : 'noRoute')] : []),
    ...(count > 0 ? [say(deps, 'undelivered', { count })] : []),
  ];
}

function healthOf(deps: StatusDeps, checks: Tracked[], overdueSinceMs: number | null, openItems: number): [Health, string] {
  const { work, store } = deps;
  if (!work.started) return ['stopped', say(deps, 'stopped')];
  if (work.fault !== null) return ['problem', say(deps, 'fault')];
  if (!deps.home.settings.read().values) return ['problem', say(deps, 'settingsBroken')];
  if (overdueSinceMs !== null) return ['overdue', say(deps, 'overdue', { time: shortTime(localNow(deps), overdueSinceMs) })];
  const pause = currentPause(deps);
  if (pause)
    return [
      'paused',
      pause.untilAtMs === null ? say(deps, 'paused') : say(deps, 'pausedUntil', { time: shortTime(localNow(deps), pause.untilAtMs) }),
    ];

  const [off, timing] = [isHeartbeatOff(deps), timingOf(deps)];
  const { problems, missing } = currentChecklist(deps);
  const failing = off ? undefined : checks.find(({ check, state }) => conditionOf(check, state, timing) === 'unable');
  const problem = store.items.live('problem').findLast(({ state, event }) => state === 'open' && !event);
  if (problem) return ['problem', problem.title];
  if (failing) return ['problem', say(deps, 'couldNotCheck', { id: failing.check.id })];
  if (!off && problems.length > 0) return ['problem', say(deps, missing ? 'checklistMissing' : 'checklistBroken')];
  if (openItems > 0) return ['needs-you', say(deps, openItems === 1 ? 'oneNeedsYou' : 'manyNeedYou', { count: openItems })];
  if (off) return ['off', say(deps, 'off')];
  if (isSpendingHeld(deps)) return ['idle', say(deps, 'firstStart')];
  const [health, key, id = ''] = quietness(checks, timing, (check) => store.alerts.get(ownerOf(check), check.id)?.phase === 'firing');
  return [health, say(deps, key, { id })];
}

export function statusOf(deps: StatusDeps): Status {
  const { store, clock, work, home } = deps;
  const [nowMs, zone, checks] = [clock.nowMs(), clock.zone(), trackedChecks(deps)];
  const { values, errors, warnings } = home.settings.read();
  const late = values ? overdueWork(deps, checks, { countsQuietHours: !work.started }) : { checks: [], jobs: [] };
  const overdueSinceMs = earliest(...[...late.checks, ...late.jobs].map(({ atMs }) => atMs));
  const { open, unread } = store.items.counts();
  const [health, words] = healthOf(deps, checks, overdueSinceMs, open);
  const nextBeatAtMs = values ? planBeat(deps, checks, -Infinity).nextAtMs : null;
  const [nextJob, pause] = [store.jobs.nextDueAfter(nowMs), currentPause(deps)];
  const showsNext = nextBeatAtMs !== null && nextBeatAtMs > nowMs && !pause && health !== 'stopped';
  const isActiveAt = (atMs: number): boolean => isActive(values?.heartbeat.activeHours ?? null, atMs, zone);
  const next = !isActiveAt(nowMs) && isActiveAt(nextBeatAtMs ?? nowMs) ? 'restsUntil' : 'nextCheck';
  const damaged = store.damagedRows().filter(({ table }) => table === 'jobs');
  return {
    running: work.started,
    pid: work.started ? process.pid : null,
    health,
    headline: showsNext ? `${words} · ${say(deps, next, { time: shortTime(localNow(deps), nextBeatAtMs) })}` : words,
    warnings: [
      ...(work.fault === null ? [] : [work.fault]),
      ...new Set(
        checks.flatMap(({ check: { target } }) => (target && !isKnownTarget(deps, target) ? unknownTarget(deps, target).message : [])),
      ),
      ...damaged.map(({ name }) => say(deps, 'rowDamaged', { name })),
      ...[...errors, ...warnings].map((problem) => `config.json5: ${describeProblems([problem])}`),
      ...currentChecklist(deps)
        .problems.slice(0, 5)
        .map((problem) => `HEARTBEAT.md: ${describeProblems([problem])}`),
      ...(values ? deliveryWarnings(deps, values.heartbeat.target) : []),
    ],
    overdue: overdueSinceMs !== null || values === null || damaged.length > 0,
    nextBeatAtMs,
    lastBeatAtMs: store.runs.get(store.facts.get('lastBeatId') ?? 0)?.startedAtMs ?? null,
    nextJob: nextJob ? { id: nextJob.id, name: nextJob.name, atMs: dueAtMs(nextJob) } : null,
    paused: pause !== null,
    pausedUntilAtMs: pause?.untilAtMs ?? null,
    quietHours: !isActiveAt(nowMs),
    activeRuns: [...deps.runs.values()].map(({ row: { id, kind, title, startedAtMs } }) => ({ id, kind, title, startedAtMs })),
    openItems: open,
    unreadItems: unread,
    today: usageOf(spendOfThis(deps, 'day')),
    firstStart: isFirstStart(deps),
    language: userLanguage(deps),
    zone,
    home: home.path,
  };
}
