// Messages as the model reads them: a row in a list, or one in full.
import type { FetchMessageObject, MessageAddressObject } from 'imapflow';
import { Failure } from '../../../core/failure.ts';
import { shorten } from '../../../core/text.ts';
import { maskOwn, ownAddressesOf } from '../accounts/privacy.ts';
import { localTime, oneLine } from '../wording.ts';
import { attachmentsOf, textsOf } from './body.ts';
import { isVip } from './config.ts';
import type { Folder } from './folders.ts';
import { idOf } from './ids.ts';

/** Marks mail whose archiving the user undid. */
export const KEPT_KEYWORD = '$VigilKept';
const MAX_BODY_CHARS = 6000;

export interface Row {
  id: string;
  uid: number;
  receivedAtMs: number;
  messageId?: string;
  vip: boolean;
  /** Sender and subject. */
  title: string;
  text: string;
}

export const receivedAtMsOf = ({ internalDate }: FetchMessageObject): number => new Date(internalDate ?? 0).getTime();

async function fetchHeads({ client }: Folder, uids: number[]): Promise<FetchMessageObject[]> {
  if (uids.length === 0) return [];
  const headers = ['list-unsubscribe', 'list-post', 'precedence', 'importance'];
  const query = { envelope: true, flags: true, labels: true, internalDate: true, bodyStructure: true, headers };
  // A server may slip in news of other messages' flags.
  return (await client.fetchAll(uids, query, { uid: true })).filter(({ envelope }) => envelope).sort((a, b) => a.uid - b.uid);
}

function marksOf(folder: Folder, { flags, labels, headers, envelope, bodyStructure }: FetchMessageObject): string[] {
  const has = (pattern: RegExp): boolean => pattern.test(headers?.toString() ?? '');
  const marks = {
    unread: !flags?.has('\\Seen'),
    flagged: flags?.has('\\Flagged'),
    VIP: isVip(folder.account, envelope?.from?.[0]?.address),
    important: labels?.has('\\Important') || has(/^importance:\s*high/im),
    answered: flags?.has('\\Answered'),
    // A list that one can post to is people talking, such as a team's group.
    newsletter: has(/^(list-unsubscribe:|precedence:\s*bulk)/im) && !has(/^list-post:\s*</im),
    attachment: attachmentsOf(bodyStructure).length > 0,
    archived: folder.role === 'archive',
    'kept in the inbox by the user': flags?.has(KEPT_KEYWORD),
  };
  return Object.entries(marks).flatMap(([mark, isSet]) => (isSet ? [mark] : []));
}

function tidy(folder: Folder, text: string, maxChars: number): string {
  return oneLine(maskOwn(text, ownAddressesOf(folder.account.config)), maxChars);
}

function people(folder: Folder, list: MessageAddressObject[] = []): string {
  // The address is never the part that is cut, and a name cannot pose as one.
  const person = ({ name = '', address = '' }: MessageAddressObject): string =>
    `${tidy(folder, name.replace(/[<>|]/g, ''), 40)} <${tidy(folder, address, 80)}>`.trim();
  return list.slice(0, 10).map(person).join(', ') + (list.length > 10 ? ` and ${list.length - 10} more` : '');
}

function rowOf(folder: Folder, message: FetchMessageObject, zone: string): Row {
  const { uid, envelope = {} } = message;
  const [id, receivedAtMs, marks] = [idOf(folder, uid), receivedAtMsOf(message), marksOf(folder, message)];
  const title = `${people(folder, envelope.from?.slice(0, 1))} | ${tidy(folder, envelope.subject ?? '', 140) || '(no subject)'}`;
  const text = `[${id}] ${localTime(receivedAtMs, zone)}${marks.length > 0 ? ` (${marks.join(', ')})` : ''} ${title}`;
  return { id, uid, receivedAtMs, messageId: envelope.messageId, vip: marks.includes('VIP'), title, text };
}

/** Oldest first, each with the first words of its text. */
export async function rowsOf(folder: Folder, uids: number[], zone: string): Promise<Row[]> {
  const messages = await fetchHeads(folder, uids);
  const texts = await textsOf(folder, messages, 2000, 1);
  return messages.map((message) => {
    const row = rowOf(folder, message, zone);
    const snippet = tidy(folder, texts.get(message.uid)?.text.replace(/^>.*|https?:\/\/\S+/gm, '') ?? '', 160);
    return snippet ? { ...row, text: `${row.text}\n ${snippet}` } : row;
  });
}

export async function headOf(folder: Folder, uid: number): Promise<FetchMessageObject> {
  const [message] = await fetchHeads(folder, [uid]);
  if (!message) throw new Failure('That message has been moved or deleted.');
  return message;
}

/** Without flags, so that it never changes. */
export async function wholeMessage(folder: Folder, uid: number, zone: string): Promise<string> {
  const message = await headOf(folder, uid);
  const { from, to, cc, replyTo, subject = '' } = message.envelope ?? {};
  const { text = '', cut = false } = (await textsOf(folder, [message], 48_000, 5)).get(uid) ?? {};
  const fields = {
    From: people(folder, from),
    'Reply-To': replyTo?.[0]?.address === from?.[0]?.address ? '' : people(folder, replyTo),
    To: people(folder, to),
    Cc: people(folder, cc),
    Received: localTime(receivedAtMsOf(message), zone),
    Subject: tidy(folder, subject, 300),
    Attachments: tidy(folder, attachmentsOf(message.bodyStructure).join(', '), 400),
  };
  const head = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  const lines = maskOwn(text, ownAddressesOf(folder.account.config)).split('\n');
  const body = lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return `${head.join('\n')}\n\n${shorten(body, MAX_BODY_CHARS) || '(no text)'}${cut || body.length > MAX_BODY_CHARS ? '\n[cut: the message is longer]' : ''}`;
}
