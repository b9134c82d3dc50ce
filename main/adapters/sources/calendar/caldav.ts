// CalDAV (RFC 4791): find the account's calendars, and have the server pick the events of a span.
import { davRequest, type DAVResponse } from 'tsdav';
import { Failure } from '../../../core/failure.ts';
import { DAY_MS } from '../../../core/units.ts';
import { readEach } from '../accounts/read-each.ts';
import { basicFormat } from './basic-format.ts';
import type { Span } from './config.ts';
import type { Download } from './events.ts';
import { ask, signIn } from './http.ts';

export interface Login {
  server: URL;
  user: string;
  password: string;
  calendars?: string[];
}

interface Resource {
  url: URL;
  props: NonNullable<DAVResponse['props']>;
}

/** Null when the address does not answer as a DAV resource. */
type Dav = (url: URL, method: 'PROPFIND' | 'REPORT', depth: 0 | 1, body: string) => Promise<Resource[] | null>;

const namespaces = 'xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"';
const asking = (...props: string[]): string =>
  `<d:propfind ${namespaces}><d:prop>${props.map((prop) => `<${prop}/>`).join('')}</d:prop></d:propfind>`;
const listOf = <Item>(value: Item | Item[] | undefined): Item[] => (value === undefined ? [] : Array.isArray(value) ? value : [value]);
const textIn = (node: unknown): string =>
  node && typeof node === 'object' ? listOf((node as { _cdata?: string })._cdata).join('') : String(node ?? '');
const hrefsIn = (node?: { href?: unknown }): string[] => listOf(node?.href).map(textIn);

/** iCloud keeps each account on a sibling of the host that one signs in to. */
function maySeePassword(url: URL, server: URL): boolean {
  return url.hostname === server.hostname || [url, server].every(({ hostname }) => /\.icloud\.com(\.cn)?$/.test(hostname));
}

function connect({ server, user, password }: Login, signal: AbortSignal): Dav {
  return async (url, method, depth, body) => {
    if (!maySeePassword(url, server))
      throw new Failure('Its server points to another host. Enter that host as the server.', { needsUser: true });
    const headers = { ...signIn(url, user, password), depth: String(depth), 'content-type': 'application/xml; charset=utf-8' };
    const reply = await ask(url, { method, headers, body: `<?xml version="1.0" encoding="utf-8"?>${body}`, signal });
    if (reply.status === 401) {
      const moved = new URL(reply.url).origin !== url.origin;
      const advice = moved
        ? 'Its server redirects to another host. Enter that host as the server.'
        : 'The user name or password was refused. Most services need an app password.';
      throw new Failure(advice, { needsUser: true });
    }
    if (reply.status !== 207) return null;
    const fetch = async (): Promise<Response> => new Response(reply.text, { status: 207, headers: { 'content-type': 'application/xml' } });
    const responses = await davRequest({ url: reply.url, init: { method, body: undefined }, fetch });
    if (responses.some(({ raw }) => !raw?.multistatus))
      throw new Failure('The answer of its server is not valid XML.', { transient: true });
    if (responses.some(({ status }) => status === 507)) throw new Failure('Its server cut the answer short. Ask for fewer days.');
    return responses.flatMap(({ href, props }) => (href && props ? [{ url: new URL(textIn(href), reply.url), props }] : []));
  };
}

const isCalendar = ({ props }: Resource): boolean => props.resourcetype?.calendar !== undefined;

function holds({ props }: Resource, component: string): boolean {
  const kinds = listOf<{ _attributes?: { name?: string } }>(props.supportedCalendarComponentSet?.comp);
  return kinds.length === 0 || kinds.some((kind) => kind._attributes?.name === component);
}

/** The server's address may be that of one calendar, of the DAV root, or of the site. */
async function discover(dav: Dav, server: URL): Promise<{ calendars: Resource[]; ownAddresses: string[] }> {
  const properties = async (url: URL, ...props: string[]): Promise<Resource | undefined> =>
    (await dav(url, 'PROPFIND', 0, asking(...props)))?.[0];
  let root = await properties(server, 'd:resourcetype', 'd:displayname', 'd:current-user-principal');
  const only = root && isCalendar(root) ? root : undefined;
  if (!only && !root?.props.currentUserPrincipal?.href)
    root = await properties(new URL('/.well-known/caldav', server), 'd:current-user-principal');
  const [principalPath] = hrefsIn(root?.props.currentUserPrincipal);
  const principal = principalPath
    ? await properties(new URL(principalPath, root?.url), 'c:calendar-home-set', 'c:calendar-user-address-set')
    : undefined;
  const ownAddresses = hrefsIn(principal?.props.calendarUserAddressSet).flatMap(
    (href) => /^mailto:(.+)/.exec(href.toLowerCase())?.[1] ?? [],
  );
  if (only) return { calendars: [only], ownAddresses };

  const homes = hrefsIn(principal?.props.calendarHomeSet).map((href) => new URL(href, principal?.url));
  const listings = await Promise.all(
    homes.map((home) => dav(home, 'PROPFIND', 1, asking('d:resourcetype', 'd:displayname', 'c:supported-calendar-component-set'))),
  );
  if (homes.length === 0 || listings.includes(null))
    throw new Failure('No CalDAV service answers at its address. Check the address.', { needsUser: true });
  return { calendars: listings.flatMap((listing) => listing ?? []).filter(isCalendar), ownAddresses };
}

function chosen(calendars: Resource[], names: string[] = []): Resource[] {
  if (calendars.length === 0) throw new Failure('The account has no calendar.', { needsUser: true });
  if (names.length === 0) return calendars;
  const plain = (name: string): string => name.trim().normalize().toLowerCase();
  return names.flatMap((name, index) => {
    const found = calendars.filter(({ props }) => plain(textIn(props.displayname)) === plain(name));
    if (found.length === 0)
      throw new Failure(`The account has no calendar with the name at place ${index + 1} of "calendars".`, { needsUser: true });
    return found;
  });
}

async function documentsOf(dav: Dav, url: URL, component: string, condition: string): Promise<string[]> {
  const filter = `<c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="${component}">${condition}</c:comp-filter></c:comp-filter></c:filter>`;
  const query = `<c:calendar-query ${namespaces}><d:prop><c:calendar-data/></d:prop>${filter}</c:calendar-query>`;
  const found = (await dav(url, 'REPORT', 1, query))?.filter(
    (resource) => !`${resource.url.href}/`.replace(/\/+$/, '/').endsWith(url.pathname),
  );
  const texts = found?.map(({ props }) => textIn(props.calendarData));
  if (!texts || texts.includes(''))
    throw new Failure('Its server would not give the events of one calendar. List those to read in "calendars".');
  return texts;
}

export async function downloadCalDav(login: Login, span: Span, withTodos: boolean, signal: AbortSignal): Promise<Download> {
  const dav = connect(login, signal);
  const { calendars, ownAddresses } = await discover(dav, login.server);
  const conditions = {
    // The server places all-day and floating events in a zone of its own, so it is asked for a little more.
    VEVENT: `<c:time-range start="${basicFormat(span.fromAtMs - DAY_MS)}" end="${basicFormat(span.toAtMs + DAY_MS)}"/>`,
    ...(withTodos && { VTODO: '<c:prop-filter name="COMPLETED"><c:is-not-defined/></c:prop-filter>' }),
  };
  const { results, gaps } = await readEach(chosen(calendars, login.calendars), signal, async (calendar) => {
    const asked = Object.entries(conditions).filter(([component]) => holds(calendar, component));
    return (await Promise.all(asked.map(([component, condition]) => documentsOf(dav, calendar.url, component, condition)))).flat();
  });
  return { documents: results.flat(), ownAddresses, gaps };
}
