import { Failure } from '../../../core/failure.ts';
import { shortId } from '../wording.ts';
import type { FolderRole, Place } from './ids.ts';
import type { Session } from './session.ts';

/** The folder that is open in a session. */
export interface Folder extends Session, Place {
  count: number;
}

export const isGmail = ({ client }: Session): boolean => client.capabilities.has('X-GM-EXT-1');

export async function archivePath(session: Session): Promise<string | undefined> {
  const folders = await session.client.list();
  const named = session.account.config.archiveFolder?.normalize().toLowerCase();
  if (!named) return folders.find(({ specialUse }) => specialUse === (isGmail(session) ? '\\All' : '\\Archive'))?.path;
  const folder = folders.find(({ path }) => path.normalize().toLowerCase() === named);
  if (!folder) throw new Failure('The folder that archiveFolder names does not exist.', { needsUser: true });
  if (folder.specialUse === '\\Trash' || folder.specialUse === '\\Junk') {
    throw new Failure('archiveFolder names a folder that servers empty. Vigil never deletes mail: choose another.', { needsUser: true });
  }
  return folder.path;
}

export function numberingOf({ account }: Session, uidValidity: bigint): string {
  const { host, preset, user } = account.config;
  return shortId([host ?? preset, user, String(uidValidity)], 4);
}

/** Read-only unless asked otherwise, so that looking changes no flag. */
export async function openFolder(session: Session, role: FolderRole, path: string, writable = false): Promise<Folder> {
  const { uidValidity, exists } = await session.client.mailboxOpen(path, { readOnly: !writable });
  return { ...session, role, numbering: numberingOf(session, uidValidity), count: exists };
}

export const openInbox = (session: Session): Promise<Folder> => openFolder(session, 'inbox', 'INBOX');

/** Opens the folder that an id points into. */
export async function openPlace(session: Session, place: Place, writable = false): Promise<Folder> {
  const path = place.role === 'inbox' ? 'INBOX' : await archivePath(session);
  const folder = path ? await openFolder(session, place.role, path, writable) : null;
  if (folder?.numbering !== place.numbering) throw new Failure('That id is out of date, or mistyped. List the mail again.');
  return folder;
}
