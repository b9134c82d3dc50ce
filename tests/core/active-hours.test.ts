import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isActive, nextOpeningMs, parseActiveHours, quietSpans } from '../../main/core/active-hours.ts';
import { parseZone } from '../../main/core/zone.ts';
import { changeDays, minutesAround } from './clock-changes.ts';

test('hours across midnight follow their own zone, not the computer’s', () => {
  const hours = parseActiveHours({ start: '20:00', end: '04:00', timezone: 'Europe/Lisbon' });
  const beats = ['01T19:30', '01T20:00', '01T23:30', '02T00:30', '02T03:30', '02T04:00', '02T04:30'];
  const active = beats.filter((time) => isActive(hours, Date.parse(`2027-07-${time}+01:00`), 'Asia/Seoul'));
  expect(active).toEqual(['01T20:00', '01T23:30', '02T00:30', '02T03:30']);
});

test.each(['user', 'Local', undefined])('the zone %s is the computer’s', (timezone) => {
  expect(parseActiveHours({ start: '7am', end: '24:00', timezone })).toEqual({ startMinute: 420, endMinute: 1440 });
});

test('hours may be written with an h', () => {
  expect(parseActiveHours({ start: '7h00', end: '17h30' })).toEqual({ startMinute: 420, endMinute: 1050 });
});

test.each([
  ['09:00', '09:00', 'same time'],
  ['9:00', '09:00', 'same time'],
  ['24:00', '24:00', 'same time'],
  ['24:00', '00:00', 'same time'],
  ['09:00', '24:01', 'not a time'],
  ['9', '17:00', 'not a time'],
  ['09:60', '17:00', 'not a time'],
  ['13pm', '17:00', 'not a time'],
])('%s to %s is refused', (start, end, why) => {
  expect(() => parseActiveHours({ start, end })).toThrow(why);
});

test('all day has no quiet span', () => {
  expect(quietSpans(parseActiveHours({ start: '00:00', end: '24:00' }), 0, 1e9, 'UTC')).toEqual([]);
  expect(quietSpans(null, 0, 1e9, 'UTC')).toEqual([]);
});

test('a zone is read in any case, and keeps its current name', () => {
  expect(['america/new york', ' utc ', 'Asia/Kolkata', 'asia/kolkata'].map(parseZone)).toEqual([
    'America/New_York',
    'UTC',
    'Asia/Kolkata',
    'Asia/Kolkata',
  ]);
});

test.each(['Mars/Olympus', 'CST', 'IST', '+05:30', 'UTC+3', ''])('the zone "%s" is refused', (zone) => {
  expect(() => parseZone(zone)).toThrow('not a known time zone');
});

test.each(changeDays)('openings and quiet spans match a minute-by-minute search in %s around %s', (zone, day) => {
  const minutes = minutesAround(zone, day);
  const edge = fc.oneof(fc.nat(16), fc.nat(95)).map((quarter) => quarter * 15);
  const property = fc.property(edge, edge, fc.integer({ min: 1000, max: 3400 }), (startMinute, endMinute, from) => {
    fc.pre(startMinute !== endMinute);
    const hours = { startMinute, endMinute };
    const open = ({ wall }) =>
      (wall.getUTCHours() * 60 + wall.getUTCMinutes() - startMinute + 1440) % 1440 < (endMinute - startMinute + 1440) % 1440;
    const opening = minutes.slice(from).find(open);
    if (opening) expect(nextOpeningMs(hours, minutes[from].atMs, zone)).toBe(opening.atMs);
    const spans = quietSpans(hours, minutes[0].atMs, minutes.at(-1).atMs + 60_000, zone);
    expect(
      minutes.filter((minute) => open(minute) === spans.some(({ fromAtMs, toAtMs }) => fromAtMs <= minute.atMs && minute.atMs < toAtMs)),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 25 });
});
