import { safeStorage } from 'electron';
import { Failure } from '../core/failure.ts';
import type { Keyring } from '../core/ports/home.ts';
import { hasKeyringService, unlockAside } from './keyring-prompt.ts';

// Electron 41 has only the blocking calls, and 45 deprecates them. Either kind reads what the other wrote.
const blocks = (): boolean => typeof safeStorage.encryptStringAsync !== 'function';

function platformKeyring(): Keyring {
  if (!blocks()) {
    return {
      available: () => safeStorage.isAsyncEncryptionAvailable(),
      encrypt: (text) => safeStorage.encryptStringAsync(text),
      decrypt: async (data) => (await safeStorage.decryptStringAsync(data)).result,
    };
  }
  return {
    available: async () => safeStorage.isEncryptionAvailable(),
    encrypt: async (text) => safeStorage.encryptString(text),
    decrypt: async (data) => safeStorage.decryptString(data),
  };
}

/** With no keyring (`basic_text`), Chromium on Linux falls back on a key that is the same for everyone, and marks the result `v10`. */
async function usesPublicKey(): Promise<boolean> {
  return process.platform === 'linux' && (await platformKeyring().encrypt('probe')).toString('latin1').startsWith('v10');
}

// Each read of a secret or of the settings asks, and asking the bus starts two programs. A keyring may come late, so only a yes is kept.
let isKnownToExist = process.platform !== 'linux';
const exists = async (): Promise<boolean> => (isKnownToExist ||= await hasKeyringService());

async function open(): Promise<boolean> {
  if (process.platform === 'linux' && !((await exists()) && (!blocks() || (await unlockAside())))) return false;
  return (await platformKeyring().available()) && !(await usesPublicKey());
}

let opened: Promise<boolean> | undefined;

export const systemKeyring: Keyring = {
  exists,
  available: (mayAskAgain) => (opened = opened?.then((isOpen) => isOpen || (mayAskAgain === true && open())) ?? open()),
  async encrypt(text) {
    if (await systemKeyring.available()) return platformKeyring().encrypt(text);
    throw new Failure('This desktop has no keyring to keep a secret in. Name an environment variable instead.', { needsUser: true });
  },
  decrypt: (data) => platformKeyring().decrypt(data),
};
