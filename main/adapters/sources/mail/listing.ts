// `mail_list` over all accounts. One account that fails, fails the read.
import type { SearchObject } from 'imapflow';
import { DateTime } from 'luxon';
import type { ToolContext, ToolResult } from '../../../core/ports/tools.ts';
import { vipsOf, type Account } from './config.ts';
import { archivePath, openFolder, openInbox, type Folder } from './folders.ts';
import { rowsOf, type Row } from './messages.ts';
import { readNews, type Position } from './news.ts';
import { search, withSession, type Session } from './session.ts';

const MAX_ROWS = 20;
const DEFAULT_DAYS = { vip: 7, search: 90 };

export interface Query {
  filter?: 'new' | 'unread' | 'flagged' | 'vip';
  search?: string;
  days?: number;
}

export type Listing = ToolResult & { rows: Row[] };

export async function listNew(accounts: Account[], { cursor, nowMs, zone, signal }: ToolContext): Promise<Listing> {
  const stored = new Map(JSON.parse(cursor ?? '[]') as [string, Position][]);
  const limit = Math.ceil(MAX_ROWS / accounts.length);
  const reads = await Promise.all(
    accounts.map((one) => withSession(one, signal, (session) => readNews(session, stored.get(one.name), { limit, nowMs, zone }))),
  );
  const rows = reads.flatMap((read) => read.rows).sort((a, b) => a.receivedAtMs - b.receivedAtMs);
  const more = reads.some((read) => read.more);
  const lines = [...rows.map((row) => row.text), ...(more ? ['[cut: more new mail waits for the next look]'] : [])];
  const next = JSON.stringify(reads.map(({ position }, index) => [accounts[index]?.name, position]));
  return { rows, text: lines.join('\n') || 'No new mail.', news: { cursor: next, empty: rows.length === 0 && !more, more } };
}

/** Searches back from the newest mail in growing slices, so that a full page ends the work. */
async function newestMatches(folder: Folder, query: SearchObject): Promise<number[]> {
  let found: number[] = [];
  for (let end = folder.count, size = 200; end > 0 && found.length <= MAX_ROWS; end -= size, size *= 8) {
    found = [...(await search(folder, { ...query, seq: `${Math.max(1, end - size + 1)}:${end}` })).slice(-MAX_ROWS - 1), ...found];
  }
  return found.slice(-MAX_ROWS - 1);
}

/** Every word or "quoted phrase" must match. Models also write `from:`, `to:`, `subject:` and `OR`, as they would in a mail program. */
function wordsQuery(text: string): SearchObject[] {
  const groups: SearchObject[][] = [];
  let joinsLast = false;
  for (const [whole, field = 'text', phrase, word] of text
    .replace(/\p{Cc}/gu, ' ')
    .matchAll(/(?:(from|to|subject):\s*)?(?:"([^"]+)"|([^\s"()]+))/gi)) {
    if (whole !== 'OR' && whole !== 'AND') {
      const term = { [field.toLowerCase()]: phrase ?? word };
      if (joinsLast && groups.length > 0) groups.at(-1)?.push(term);
      else groups.push([term]);
    }
    joinsLast = whole === 'OR';
  }
  return groups.map((or) => ({ or }));
}

async function matchesIn(
  session: Session,
  filter: Query['filter'],
  query: SearchObject,
  zone: string,
): Promise<{ rows: Row[]; cut: boolean }> {
  const read = async (folder: Folder): Promise<Row[]> => rowsOf(folder, await newestMatches(folder, query), zone);
  const rows = await read(await openInbox(session));
  const archive = filter ? undefined : await archivePath(session);
  if (archive) {
    // Gmail's archive holds the inbox too.
    const inInbox = new Set(rows.map(({ messageId }) => messageId));
    rows.push(
      ...(await read(await openFolder(session, 'archive', archive))).filter(({ messageId }) => !messageId || !inInbox.has(messageId)),
    );
  }
  // The server matches any part of the sender, its name included.
  return { rows: rows.filter((row) => filter !== 'vip' || row.vip), cut: rows.length > MAX_ROWS };
}

export async function listMatches(accounts: Account[], asked: Query, { nowMs, zone, signal }: ToolContext): Promise<Listing> {
  const words = wordsQuery(asked.search ?? '');
  const filter = asked.filter ?? (words.length > 0 ? undefined : 'unread');
  const days = asked.days || (words.length > 0 ? DEFAULT_DAYS.search : filter === 'vip' ? DEFAULT_DAYS.vip : undefined);
  const searched = accounts.filter((account) => filter !== 'vip' || vipsOf(account).length > 0);
  if (searched.length === 0) return { rows: [], text: 'No VIPs are set. The user can list them with the mail account, in Settings.' };

  const queryFor = (account: Account): SearchObject => {
    const conditions = [...words, ...(filter === 'vip' ? [{ or: vipsOf(account).map((from) => ({ from })) }] : [])];
    return {
      ...(filter === 'unread' && { seen: false }),
      ...(filter === 'flagged' && { flagged: true }),
      // From midnight, so that the result does not change with every look.
      ...(days && { since: DateTime.fromMillis(nowMs, { zone }).minus({ days }).startOf('day').toJSDate() }),
      // The library has no AND for two conditions of one kind.
      ...(conditions.length > 0 && { not: { or: conditions.map((condition) => ({ not: condition })) } }),
    };
  };
  const reads = await Promise.all(
    searched.map((account) => withSession(account, signal, (session) => matchesIn(session, filter, queryFor(account), zone))),
  );
  const found = reads.flatMap((read) => read.rows).sort((a, b) => b.receivedAtMs - a.receivedAtMs || b.uid - a.uid);
  const rows = found.slice(0, MAX_ROWS);
  const cut = found.length > MAX_ROWS || reads.some((read) => read.cut);
  const lines = [...rows.map((row) => row.text), ...(cut ? ['[cut: older mail matches too]'] : [])];
  return { rows, text: lines.join('\n') || `No such mail${days ? ` in the last ${days} days` : ''}.` };
}
