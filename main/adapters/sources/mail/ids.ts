// A message's id names its account, its folder, that folder's numbering and its UID: "work-i3fk-4812".
import { Failure } from '../../../core/failure.ts';
import { shorten } from '../../../core/text.ts';
import type { Account } from './config.ts';

export type FolderRole = 'inbox' | 'archive';

export interface Place {
  account: Account;
  role: FolderRole;
  /** Stands for UIDVALIDITY, so that an old id cannot come to mean another message. */
  numbering: string;
}

export function idOf({ account, role, numbering }: Place, uid: number): string {
  return `${account.name}-${role[0]}${numbering}-${uid}`;
}

const idPattern = /^\s*\[?(.+)-([ia])([\da-z]{4})-([1-9]\d{0,9})\]?\s*$/;

export const looksLikeId = (text: string): boolean => idPattern.test(text);

export function parseId(id: string, accounts: Account[]): Place & { uid: number } {
  const [, name, letter, numbering = '', uid] = idPattern.exec(id) ?? [];
  const account = accounts.find((candidate) => candidate.name === name);
  if (!account) throw new Failure(`"${shorten(id, 60)}" is not a message's id. Take one from mail_list.`);
  return { account, role: letter === 'i' ? 'inbox' : 'archive', numbering, uid: Number(uid) };
}
