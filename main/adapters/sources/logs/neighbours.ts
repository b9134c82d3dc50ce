// The files that a log may have been rotated into.
import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { byNewest, type FoundFile } from '../files/folder.ts';

const MAX_NEIGHBOURS = 50;
/** Where logrotate's `olddir` and its kin usually lead. */
const archiveFolder = /old|archiv|backup|rotat|histor/i;

export const isPacked = ({ file }: FoundFile): boolean => /\.(gz|bz2|xz|zst|zip|lz4)$/i.test(file);
export const shapeOf = (file: string): string => path.basename(file).replace(/\d+/g, '0');

/** As `app.log.1`, `app.1.log` or `app-2027-01-11.log` is, and `app-error.log` or `app-2.log` is not. */
export function isNamedAsCopy(log: string, { file }: FoundFile): boolean {
  const [{ name, base }, copy] = [path.parse(log), path.basename(file)];
  if (copy.startsWith(base)) return /^([._-]?\d|\.(old|gz)$|$)/.test(copy.slice(base.length));
  return copy.startsWith(name) && /^(\.\d|[_-]?\d{4}-?\d\d)/.test(copy.slice(name.length));
}

/** Files near the log whose names start as its own does, newest first. Links are left out, since they may lead out of reach. */
export async function neighboursOf(log: string, formerNames: string[]): Promise<FoundFile[]> {
  const { dir, name } = path.parse(log);
  const entriesOf = (folder: string): Promise<Dirent[]> => readdir(folder, { withFileTypes: true }).catch(() => []);
  const beside = await entriesOf(dir);
  const archives = beside.filter((entry) => entry.isDirectory() && archiveFolder.test(entry.name));
  const entries = [beside, ...(await Promise.all(archives.map((entry) => entriesOf(path.join(dir, entry.name)))))].flat();
  // A link leads to one dated name after another.
  const isNamed = (entry: Dirent): boolean => entry.name.startsWith(name) || shapeOf(entry.name) === shapeOf(log);
  const files = entries.filter((entry) => entry.isFile() && isNamed(entry)).map((entry) => path.join(entry.parentPath, entry.name));
  return (await byNewest([...new Set([...files, ...formerNames])].filter((file) => file !== log))).slice(0, MAX_NEIGHBOURS);
}
