// The events of all calendars in a span, as the model reads them.
import { DateTime } from 'luxon';
import { Failure } from '../../../core/failure.ts';
import type { Entry } from '../../../core/ports/connections.ts';
import type { ToolContext } from '../../../core/ports/tools.ts';
import { maskOwn, ownAddressesOf } from '../accounts/privacy.ts';
import { counted, localTime, oneLine, shortId, textOfHtml } from '../wording.ts';
import type { CalendarConfig, Span } from './config.ts';
import { download } from './download.ts';
import { all, textOf, type Property } from './ics.ts';
import { occurrencesIn, type Occurrence } from './occurrences.ts';
import { headOf } from './times.ts';

const MAX_RESULT_CHARS = 8000;
const MAX_PEOPLE = 12;
/** Up to this many events come with their notes at length. */
const FEW_EVENTS = 6;

interface Appointment extends Occurrence {
  id: string;
  calendar: string;
  ownAddresses: string[];
}

type Reader = Pick<ToolContext, 'signal' | 'zone'> & { workspacePath: string };

const mailOf = ({ value, parameters }: Property): string => (/^mailto:(.*)/i.exec(value)?.[1] ?? parameters.EMAIL ?? '').toLowerCase();
const hasDeclined = ({ parameters }: Property): boolean => parameters.PARTSTAT?.toUpperCase() === 'DECLINED';

export async function appointmentsOf(
  entry: Entry<CalendarConfig>,
  span: Span,
  { signal, zone, workspacePath }: Reader,
): Promise<Appointment[]> {
  try {
    const { documents, ownAddresses: fromServer } = await download(entry, span, workspacePath, signal);
    return documents.flatMap((document) => {
      // Google names a person's main calendar after their address. A colleague's is named so too, hence `email` comes first.
      const named = ownAddressesOf({
        email: entry.config.email ?? /^\S+$/.exec(textOf(headOf(document), 'X-WR-CALNAME'))?.[0],
        user: entry.config.user,
      });
      const ownAddresses = [...named, ...fromServer];
      return occurrencesIn(document, span, zone)
        .filter(({ event }) => !all(event, 'ATTENDEE').some((person) => hasDeclined(person) && ownAddresses.includes(mailOf(person))))
        .map((occurrence) => {
          // An event that is moved gets a new id, since the user must hear of it again.
          const id = shortId([textOf(occurrence.event, 'UID'), textOf(occurrence.event, 'SUMMARY'), occurrence.startAtMs], 6);
          return { ...occurrence, id, calendar: entry.name, ownAddresses };
        });
    });
  } catch (error) {
    throw error instanceof Failure ? new Failure(`Calendar "${entry.name}": ${error.message}`, error.traits) : error;
  }
}

function whenOf({ startAtMs, endAtMs, allDay }: Occurrence, zone: string): string {
  const day = (atMs: number): string => DateTime.fromMillis(atMs, { zone, locale: 'en' }).toFormat('ccc yyyy-MM-dd');
  if (allDay) return `${[...new Set([day(startAtMs), day(endAtMs - 1)])].join(' to ')} all day`;
  if (endAtMs === startAtMs) return localTime(startAtMs, zone);
  const end = day(startAtMs) === day(endAtMs) ? DateTime.fromMillis(endAtMs, { zone }).toFormat('HH:mm') : localTime(endAtMs, zone);
  return `${localTime(startAtMs, zone)} to ${end}`;
}

function peopleOf({ event, ownAddresses }: Appointment): string {
  const people = new Map<string, string>();
  // Servers give attendees in no fixed order.
  for (const person of [...all(event, 'ORGANIZER'), ...all(event, 'ATTENDEE').sort((a, b) => (a.value < b.value ? -1 : 1))]) {
    const [mail, name = ''] = [mailOf(person), person.parameters.CN];
    if (ownAddresses.includes(mail) || people.has(mail || name)) continue;
    const who = mail && name && name.toLowerCase() !== mail ? `${name} <${mail}>` : mail || name;
    if (who)
      people.set(
        mail || name,
        oneLine(who, 90) + (person.name === 'ORGANIZER' ? ' (organizer)' : hasDeclined(person) ? ' (declined)' : ''),
      );
  }
  return [...people.values()].slice(0, MAX_PEOPLE).join(', ') + (people.size > MAX_PEOPLE ? ` and ${people.size - MAX_PEOPLE} more` : '');
}

async function describe(appointment: Appointment, zone: string, maxNoteChars: number, nameCalendar: boolean): Promise<string> {
  const field = (name: string): string => maskOwn(textOf(appointment.event, name).slice(0, 20_000), appointment.ownAddresses);
  const notes = /<(br|p|a|b|div|ul|span|html)[\s/>]/i.test(field('DESCRIPTION'))
    ? await textOfHtml(field('DESCRIPTION'))
    : field('DESCRIPTION');
  const marks = [/^TENTATIVE$/i.test(field('STATUS')) && '(tentative)', nameCalendar && `(${appointment.calendar})`];
  const heading = [`[${appointment.id}]`, whenOf(appointment, zone), oneLine(field('SUMMARY'), 150) || '(no title)', ...marks]
    .filter(Boolean)
    .join(' ');
  const details = { where: oneLine(field('LOCATION'), 200), with: peopleOf(appointment), notes: oneLine(notes, maxNoteChars) };
  return [heading, ...Object.entries(details).flatMap(([label, text]) => (text ? [` ${label}: ${text}`] : []))].join('\n');
}

/** One calendar that fails, fails the read: half an agenda would pass for the whole. */
export async function agenda(entries: Entry<CalendarConfig>[], span: Span, reader: Reader): Promise<string> {
  const found = (await Promise.all(entries.map((entry) => appointmentsOf(entry, span, reader)))).flat();
  // An invitation often stands in two calendars.
  const appointments = [...new Map(found.toReversed().map((one) => [`${one.startAtMs} ${one.id}`, one])).values()];
  appointments.sort((a, b) => a.startAtMs - b.startAtMs || (a.id < b.id ? -1 : 1));

  let text = '';
  for (const [index, appointment] of appointments.entries()) {
    const lines = await describe(appointment, reader.zone, appointments.length <= FEW_EVENTS ? 600 : 100, entries.length > 1);
    if (text.length + lines.length > MAX_RESULT_CHARS)
      return `${text}[cut: ${counted(appointments.length - index, 'later event')} left out]`;
    text += `${lines}\n`;
  }
  return text.trimEnd() || 'No events.';
}
