import { foldInPlace } from '../fold.ts';
import { memoised } from '../memo.ts';
import { findClockTimes } from '../schedule/words/clock.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../units.ts';
import { instantOf, startOfWallDay, wallOf } from '../wall-clock.ts';
import { findZones } from '../zone.ts';

const namedIn = memoised((text: string) => {
  const folded = foldInPlace(text)
    .replace(/:\/\/[!-~]*/g, ' ')
    .replace(/(?<=\d{4}-\d\d-\d\d)t(?=\d)/g, ' ');
  const timesOfDayMs = findClockTimes(folded).flatMap(({ time: { hour, minute, vague } }) => {
    const ms = hour * HOUR_MS + minute * MINUTE_MS;
    // "At 3" may be either, and a look too many is better than one too few.
    return vague ? [ms, (ms + 12 * HOUR_MS) % DAY_MS] : [ms];
  });
  return { timesOfDayMs: [...new Set(timesOfDayMs)], zones: [...new Set(findZones(folded).map(({ zone }) => zone))] };
}, 500);

/** The next instant strictly after `afterMs` of any clock time that the text names, in the zones it names or else in `zone`. */
export function nextNamedTimeMs(text: string, afterMs: number, zone: string): number | null {
  const { timesOfDayMs, zones } = namedIn(text);
  let earliestMs = Infinity;
  for (const timesZone of zones.length > 0 ? zones : [zone]) {
    const todayMs = startOfWallDay(wallOf(afterMs, timesZone));
    for (const timeMs of timesOfDayMs) {
      const atMs = instantOf(todayMs + timeMs, timesZone);
      earliestMs = Math.min(earliestMs, atMs > afterMs ? atMs : instantOf(todayMs + DAY_MS + timeMs, timesZone));
    }
  }
  return earliestMs === Infinity ? null : earliestMs;
}
