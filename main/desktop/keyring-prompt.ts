// On Linux, opening the keyring may put a question to the user. Nothing here asks one without need, or waits for it on the main thread.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { app, safeStorage } from 'electron';
import { SECOND_MS } from '../core/units.ts';
import { startArguments } from './launch.ts';

/** With this switch the app only opens the keyring, and exits. */
export const keyringSwitch = 'vigil-open-keyring';

async function namesOnBus(method: string): Promise<string> {
  const args = ['--session', '--print-reply', '--dest=org.freedesktop.DBus', '/', `org.freedesktop.DBus.${method}`];
  return (await promisify(execFile)('dbus-send', args, { timeout: 5 * SECOND_MS })).stdout;
}

/** Where the bus cannot be asked, the first secret will show. */
export function hasKeyringService(): Promise<boolean> {
  return Promise.all(['ListNames', 'ListActivatableNames'].map(namesOnBus)).then(
    (names) => /org\.freedesktop\.secrets|org\.kde\.kwalletd/.test(names.join()),
    () => true,
  );
}

/** A call that blocks would hold up every check until the user answers, so another process makes it first. */
export async function unlockAside(): Promise<boolean> {
  const store = app.commandLine.getSwitchValue('password-store');
  const args = [...startArguments(), `--${keyringSwitch}`, ...(store ? [`--password-store=${store}`] : [])];
  const child = spawn(process.execPath, args, { stdio: 'ignore' });
  const end = (): void => void child.kill('SIGKILL');
  app.once('will-quit', end);
  const [code] = await once(child, 'exit').finally(() => app.off('will-quit', end));
  return code === 0;
}

export async function openKeyringAndExit(): Promise<void> {
  await app.whenReady();
  app.exit(safeStorage.isEncryptionAvailable() ? 0 : 1);
}
