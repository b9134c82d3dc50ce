// An account's addresses and credentials stay between Vigil and its server.
import { Failure } from '../../../core/failure.ts';
import type { Entry } from '../../../core/ports/connections.ts';

/** Writes "me" for each of the user's own mail addresses, which are user names too. */
export function maskOwn(text: string, ownAddresses: string[]): string {
  return ownAddresses.reduce((masked, address) => {
    const literal = address.replace(/[^\w@]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
    return masked.replace(new RegExp(`(?<![\\w.+-])${literal}(?![\\w-]|\\.\\w)`, 'gi'), 'me');
  }, text);
}

export function ownAddressesOf(config: { user?: string; email?: string }): string[] {
  return [config.email, config.user].flatMap((text) => (text?.includes('@') ? [text.trim().toLowerCase()] : []));
}

export async function passwordOf(entry: Entry<unknown>): Promise<string> {
  const password = await entry.secret('password');
  if (!password) throw new Failure('It has no password. Enter one in Settings, or name a variable in passwordEnv.', { needsUser: true });
  return password;
}
