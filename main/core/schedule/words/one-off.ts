import { DateTime } from 'luxon';
import { MONTH_MS, parseDurationMs, YEAR_MS } from '../../duration.ts';
import { Failure } from '../../failure.ts';
import { fold } from '../../fold.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../units.ts';
import { instantOf, startOfWallDay, wallOf } from '../../wall-clock.ts';
import type { ClockTime } from './clock.ts';
import type { Said } from './pieces.ts';
import { timesOf } from './recurring.ts';

/** The instant that was said, which may be past. */
export function instantSaid(said: Said, nowMs: number, zone: string): number {
  const namesTime = Boolean(said.times ?? said.part);
  const [time, ...moreTimes] = timesOf(said);
  if (!time || moreTimes.length > 0 || (said.weekdays?.length ?? 0) > 1)
    throw new Failure('It names more than one time. Give one, or start with "every".');
  if (said.nth) throw new Failure('Give the date, or start with "every".');
  const ways = [said.delay, said.daysAhead, said.date, said.monthDay ?? said.monthsAhead, said.weeksAhead].filter(
    (way) => way !== undefined,
  );
  if (ways.length > 1) throw new Failure('It names the day in two ways.');

  const nowWallMs = wallOf(nowMs, zone);
  const todayMs = startOfWallDay(nowWallMs);
  const on = (dayMs: number, at = time): number => instantOf(dayMs + timeOfDayMs(at), zone);
  if (said.delay !== undefined && !namesTime && !said.weekdays) {
    const laterWallMs = calendarDelay(said.delay, nowWallMs);
    return laterWallMs === null ? nowMs + parseDurationMs(said.delay) : instantOf(laterWallMs, zone);
  }
  const dayMs = daySaid(said, todayMs);
  const weekday = said.weekdays?.[0];
  if (dayMs !== null) {
    if (weekday !== undefined && weekday !== new Date(dayMs).getUTCDay())
      throw new Failure(`${utc(dayMs).toFormat('d LLLL yyyy')} is a ${utc(dayMs).weekdayLong}.`);
    return on(dayMs);
  }
  if (weekday !== undefined) {
    const firstMs = todayMs + ((weekday - new Date(todayMs).getUTCDay() + 7) % 7) * DAY_MS;
    return on(firstMs) <= nowMs || (said.notToday && firstMs === todayMs) ? on(firstMs + 7 * DAY_MS) : on(firstMs);
  }
  if (!namesTime) throw new Failure('It names no day or time.');
  // With no day, it is the next time that the clock shows it. "At 9" said after lunch is this evening.
  const bare = said.part ? undefined : said.times?.find(({ vague }) => vague);
  const readings = bare && bare.hour >= 6 && bare.hour < 12 ? [time, { ...bare, hour: bare.hour + 12 }] : [time];
  const candidates = [-1, 0, 1].flatMap((days) => readings.map((reading) => on(todayMs + days * DAY_MS, reading)));
  return Math.min(...candidates.filter((atMs) => atMs > nowMs));
}

function utc(wallMs: number): DateTime {
  return DateTime.fromMillis(wallMs, { zone: 'utc', locale: 'en' });
}

function timeOfDayMs({ hour, minute, second, endsDay }: ClockTime): number {
  return (endsDay ? DAY_MS : 0) + hour * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS;
}

/** Days, weeks and months keep the time of day across a clock change. Null for hours and minutes, which are real time. */
function calendarDelay(delay: string, wallMs: number): number | null {
  const ms = parseDurationMs(delay);
  const words = fold(delay);
  if (ms % DAY_MS !== 0 || /(?<![a-z])(?:h|m|s|hrs?|hours?|horas?|min[a-z]*|se[cg][a-z]*)$|시간|분|초/.test(words)) return null;
  if (ms % YEAR_MS === 0 && /(?<![a-z])(?:y|ano)|년/.test(words))
    return utc(wallMs)
      .plus({ years: ms / YEAR_MS })
      .toMillis();
  if (ms % MONTH_MS === 0 && /mo|mes|개월|달/.test(words))
    return utc(wallMs)
      .plus({ months: ms / MONTH_MS })
      .toMillis();
  return wallMs + ms;
}

function daySaid({ delay, daysAhead, weeksAhead, monthsAhead, weekdays, monthDay, date }: Said, todayMs: number): number | null {
  const today = utc(todayMs);
  if (daysAhead !== undefined) return todayMs + daysAhead * DAY_MS;
  if (weeksAhead !== undefined) return todayMs + (weeksAhead * 7 + (weekdays ? (weekdays[0] || 7) - today.weekday : 0)) * DAY_MS;
  if (delay !== undefined) {
    const dayMs = calendarDelay(delay, todayMs);
    if (dayMs === null) throw new Failure('It names both a delay and a time. Give one of them.');
    return dayMs;
  }
  if (monthDay !== undefined || monthsAhead !== undefined) {
    const sameDay = today.plus({ months: monthsAhead ?? Number(Number(monthDay) < today.day) });
    const day = monthDay === 'L' ? sameDay.endOf('month').day : (monthDay ?? sameDay.day);
    return existing(DateTime.utc(sameDay.year, sameDay.month, day));
  }
  if (!date) return null;
  // With no year it is the nearest such date: "5 January" in December is ahead, and yesterday's date is past, not next year's.
  const distance = (year: number): number => Math.abs(Date.UTC(year, date.month - 1, date.day) - todayMs);
  const year = date.year ?? (distance(today.year + 1) < distance(today.year) ? today.year + 1 : today.year);
  const justPast = date.year === undefined && distance(today.year - 1) < 31 * DAY_MS;
  return existing(DateTime.utc(justPast ? today.year - 1 : year, date.month, date.day));
}

function existing(day: DateTime): number {
  if (!day.isValid) throw new Failure('That date does not exist.');
  return day.toMillis();
}
