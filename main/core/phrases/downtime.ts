// The note after a crash or downtime, which says what was missed.
import { type Language, translator } from '../../contract/language.ts';
import type { Job } from '../../contract/jobs.ts';
import { describeDuration } from '../duration.ts';
import { takesTime } from '../jobs/job.ts';
import type { Moment } from '../schedule/now.ts';
import { shorten } from '../text.ts';
import { MINUTE_MS } from '../units.ts';
import { shortTime } from './brief.ts';
import { phrases } from './index.ts';

export function describeDowntime(
  now: Moment & { language: Language },
  lastAlive: { atMs: number; stopped: boolean },
  checkIds: string[],
  jobs: Job[],
): { title: string; body: string } {
  const say = translator(phrases, now.language);
  const { reminders = [], others = [] } = Object.groupBy(jobs, (job) => (takesTime(job) ? 'others' : 'reminders'));
  const missed = [
    checkIds.length > 0 && say('missedChecks', { names: shorten(checkIds.join(', '), 300) }),
    others.length > 0 && say('missedJobs', { names: shorten(others.map(({ name }) => name).join(', '), 300) }),
    reminders.length > 0 && say('missedReminders', { count: reminders.length }),
  ].filter(Boolean);
  const span = say(lastAlive.stopped ? 'downtimeStopped' : 'downtimeCrashed', {
    from: shortTime(now, lastAlive.atMs),
    to: shortTime(now, now.nowMs),
  });
  const duration = describeDuration(Math.max(1, Math.round((now.nowMs - lastAlive.atMs) / MINUTE_MS)) * MINUTE_MS, now.language);
  return { title: say('downtime', { duration }), body: [span, ...(missed.length > 0 ? missed : [say('missedNothing')])].join('\n') };
}
