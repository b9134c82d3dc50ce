// Archiving, flagging and marking as read. Nothing here can lose a message.
import { Failure } from '../../../core/failure.ts';
import type { ToolResult } from '../../../core/ports/tools.ts';
import { counted } from '../wording.ts';
import type { Account } from './config.ts';
import { archivePath, isGmail, numberingOf, openPlace, type Folder } from './folders.ts';
import { idOf, parseId } from './ids.ts';
import { KEPT_KEYWORD } from './messages.ts';
import { accepted, search, withSession } from './session.ts';

const byUid = { uid: true };

/** Works on the messages that are still there, folder by folder. */
async function inFolders(
  accounts: Account[],
  ids: string[],
  signal: AbortSignal,
  work: (folder: Folder, uids: number[]) => Promise<void>,
): Promise<number> {
  const groups = [
    ...Map.groupBy(
      ids.map((id) => parseId(id, accounts)),
      (place) => idOf(place, 0),
    ).values(),
  ];
  const visit = async (step: typeof work): Promise<number> => {
    let found = 0;
    for (const group of groups) {
      await withSession(group[0]!.account, signal, async (session) => {
        const folder = await openPlace(session, group[0]!, true);
        const uids = await search(folder, { uid: group.map(({ uid }) => uid).join(',') });
        if (uids.length > 0) await step(folder, uids);
        found += uids.length;
      });
    }
    return found;
  };
  // An account that is down should stop the action before its first half is done.
  if (groups.length > 1) await visit(async () => undefined);
  const found = await visit(work);
  if (found === 0) throw new Failure('Nothing was done: the mail has been moved or deleted.');
  return found;
}

const goneNote = (ids: string[], found: number): string =>
  found < new Set(ids).size ? ` ${new Set(ids).size - found} had been moved or deleted.` : '';

export async function mark(accounts: Account[], ids: string[], action: 'flag' | 'mark_read', signal: AbortSignal): Promise<ToolResult> {
  const found = await inFolders(accounts, ids, signal, async ({ client }, uids) => {
    accepted(await client.messageFlagsAdd(uids, [action === 'flag' ? '\\Flagged' : '\\Seen'], byUid), 'change the mail');
  });
  return { text: `${action === 'flag' ? 'Flagged' : 'Marked as read:'} ${counted(found, 'message')}.${goneNote(ids, found)}` };
}

/**
 * Without MOVE the library copies, and only then removes the originals by UID. Without UIDPLUS that last step would also purge
 * whatever else is marked as deleted, and the server would not say where the copies are, so nothing could be undone.
 */
function assertSafeToMove({ client }: Folder): void {
  if (client.capabilities.has('UIDPLUS') || client.enabled.has('IMAP4REV2')) return;
  throw new Failure('Its server cannot move mail safely (it lacks UIDPLUS), so nothing was archived.', { needsUser: true });
}

export async function archive(accounts: Account[], ids: string[], signal: AbortSignal): Promise<ToolResult> {
  const archivedIds: string[] = [];
  let [archived, kept] = [0, 0];
  const found = await inFolders(accounts, ids, signal, async (folder, uids) => {
    if (folder.role === 'archive') return;
    assertSafeToMove(folder);
    // An undo makes the mail new again, and the same check would archive it a second time.
    const flagged = await folder.client.fetchAll(uids, { flags: true }, byUid);
    const movable = uids.filter((uid) => !flagged.some((message) => message.uid === uid && message.flags?.has(KEPT_KEYWORD)));
    kept += uids.length - movable.length;
    if (movable.length === 0) return;
    const path = (await archivePath(folder)) ?? (await createArchive(folder));
    const { uidMap, uidValidity = 0n } = accepted(await folder.client.messageMove(movable, path, byUid), 'move the mail');
    const place = { ...folder, role: 'archive' as const, numbering: numberingOf(folder, uidValidity) };
    archivedIds.push(...[...(uidMap?.values() ?? [])].map((uid) => idOf(place, uid)));
    archived += movable.length;
  });
  const text = `Archived ${counted(archived, 'message')}.${kept > 0 ? ` Left ${kept} that the user had put back in the inbox.` : ''}${goneNote(ids, found)}`;
  return archivedIds.length > 0 ? { text, undo: { tool: 'mail_unarchive', args: { ids: archivedIds } } } : { text };
}

async function createArchive(folder: Folder): Promise<string> {
  if (isGmail(folder))
    throw new Failure('Gmail hides All Mail from IMAP. Turn on "Show in IMAP" for it, under Settings, Labels.', { needsUser: true });
  return (await folder.client.mailboxCreate('Archive')).path;
}

export async function unarchive(accounts: Account[], ids: string[], signal: AbortSignal): Promise<ToolResult> {
  const found = await inFolders(accounts, ids, signal, async (folder, uids) => {
    assertSafeToMove(folder);
    // Not every server keeps keywords, and the mail must come back all the same.
    await folder.client.messageFlagsAdd(uids, [KEPT_KEYWORD], byUid);
    // Gmail's folders are labels, and a message stays in All Mail.
    const isLabel = isGmail(folder) && !folder.account.config.archiveFolder;
    accepted(await folder.client[isLabel ? 'messageCopy' : 'messageMove'](uids, 'INBOX', byUid), 'move the mail');
  });
  return { text: `Put ${counted(found, 'message')} back in the inbox.${goneNote(ids, found)}` };
}
