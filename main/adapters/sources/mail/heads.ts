// A message's headers and flags: enough to know it again, and to place it in a thread.
import type { FetchMessageObject, MessageAddressObject, SearchObject } from 'imapflow';
import { DAY_MS } from '../../../core/units.ts';
import { ownAddressesOf } from '../accounts/privacy.ts';
import type { Account } from './config.ts';
import type { OpenFolder } from './folders.ts';
import { digestOf, keyOf } from './ids.ts';

const BATCH = 250;
const autoReplyHeaders = ['x-autoreply', 'x-autorespond'];
const machineHeaders = ['auto-submitted', ...autoReplyHeaders];
const headerNames = ['list-unsubscribe', 'list-post', 'precedence', 'importance', 'references', 'content-type', ...machineHeaders];

export interface Head extends FetchMessageObject {
  folder: OpenFolder;
  key: string;
  receivedAtMs: number;
}

function headOf(folder: OpenFolder, message: FetchMessageObject): Head {
  const { messageId, from, subject, date } = message.envelope ?? {};
  const receivedAtMs = new Date(message.internalDate ?? 0).getTime() || 0;
  // Some senders use a Message-ID twice, and some give none.
  const identity = [messageId || [receivedAtMs, message.size], from?.[0]?.address, subject, date];
  return { ...message, folder, receivedAtMs, key: keyOf(receivedAtMs, identity) };
}

/** In the order of their UIDs, fetched a batch at a time. */
export async function* batchesOf(folder: OpenFolder, uids: number[]): AsyncGenerator<Head[]> {
  const query = { envelope: true, flags: true, labels: true, internalDate: true, size: true, headers: headerNames };
  for (let from = 0; from < uids.length; from += BATCH) {
    const messages = await folder.client.fetchAll(uids.slice(from, from + BATCH), query, { uid: true });
    // A server may slip in news of other messages' flags.
    yield messages
      .filter(({ envelope }) => envelope)
      .sort((a, b) => a.uid - b.uid)
      .map((message) => headOf(folder, message));
  }
}

export const allHeads = async (folder: OpenFolder, uids: number[]): Promise<Head[]> =>
  (await Array.fromAsync(batchesOf(folder, uids))).flat();

/** IMAP compares whole days, in the server's zone, so this finds a little more. The caller compares the exact times. */
export const roughlySince = (atMs: number): SearchObject => (atMs > DAY_MS ? { since: new Date(atMs - DAY_MS) } : {});

export function headerOf({ headers }: Head, name: string): string | undefined {
  const unfolded = headers?.toString().replace(/\r?\n[ \t]/g, ' ') ?? '';
  return new RegExp(`^${name}:(.*)`, 'im').exec(unfolded)?.[1]?.trim();
}

export const messageIdsIn = (text = ''): string[] => text.match(/<[!-;=?-~]{1,250}>/g) ?? [];
export const isUnread = ({ flags }: Head): boolean => !flags?.has('\\Seen');
export const isDraft = ({ flags, labels }: Head): boolean => Boolean(flags?.has('\\Draft') || labels?.has('\\Draft'));
export const recipientsOf = ({ envelope }: Head): MessageAddressObject[] => [...(envelope?.to ?? []), ...(envelope?.cc ?? [])];

const says = (head: Head, name: string, pattern: RegExp): boolean => pattern.test(headerOf(head, name) ?? '');
const isBounce = (head: Head): boolean => /^(mailer-daemon|postmaster)(@|$)/i.test(head.envelope?.from?.[0]?.address ?? '');

/** An out-of-office note or a read receipt: it comes from a person's address, and that person wrote nothing. */
export function isAutoReply(head: Head): boolean {
  const subject = /^\s*(auto(matic)?[ -]?(reply|response)|out of (the )?office|respuesta automática|자동\s?(회신|응답))\s*:/i;
  const isMarked =
    says(head, 'auto-submitted', /^auto-replied/i) ||
    autoReplyHeaders.some((name) => says(head, name, /^(?!no\b)./i)) ||
    says(head, 'precedence', /^auto.?reply/i) ||
    says(head, 'content-type', /^multipart\/report.*disposition-notification/i);
  return !isBounce(head) && (isMarked || subject.test(head.envelope?.subject ?? ''));
}

/** Any mail that a machine sent. */
export function isAutomatic(head: Head): boolean {
  return (
    isAutoReply(head) ||
    isBounce(head) ||
    says(head, 'auto-submitted', /^(?!no\b)./i) ||
    says(head, 'content-type', /^multipart\/report/i) ||
    // People write through mailing lists, which are bulk too.
    (says(head, 'precedence', /^(bulk|junk)/i) && !says(head, 'list-post', /^</))
  );
}

export function isOwn(account: Account, { address = '' }: MessageAddressObject = {}): boolean {
  return ownAddressesOf(account.config).includes(address.toLowerCase());
}

export function isFromUser({ folder, labels, envelope }: Head): boolean {
  return folder.role === 'sent' || Boolean(labels?.has('\\Sent')) || isOwn(folder.account, envelope?.from?.[0]);
}

/** The user's own mail is received only when it is addressed to them, as a note or a script's report is. */
export function isReceived(head: Head): boolean {
  return !isDraft(head) && (!isFromUser(head) || recipientsOf(head).some((person) => isOwn(head.folder.account, person)));
}

/** Each message where it was first met, newest first. */
export function eachOnce(heads: Head[]): Head[] {
  const once = new Map(heads.toReversed().map((head) => [digestOf(head.key), head]));
  return [...once.values()].sort((a, b) => b.receivedAtMs - a.receivedAtMs || b.uid - a.uid);
}
