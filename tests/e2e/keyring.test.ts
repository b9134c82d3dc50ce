import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startModel } from '../stand-ins/model.ts';
import { desktopWith, home } from './support.ts';

const key = 'sk-invented-for-this-test-4711';

async function modelSettingsOn(desktop) {
  const model = await startModel('Hello.', { key });
  onTestFinished(model.close);
  const app = await desktop.launch(home('', model.settings));
  return { app, page: await app.openWindow('settings/model') };
}

function filesHoldingKey(folder) {
  const files = fs.globSync(['**', '.*/**'], { cwd: folder, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((entry) => path.join(entry.parentPath, entry.name)).filter((file) => fs.readFileSync(file).includes(key));
}

test('a key typed in the window is kept by the keyring, is in no file, and works after a restart', async () => {
  const desktop = await desktopWith({ keyring: true });
  const { app, page } = await modelSettingsOn(desktop);
  await page.getByLabel('API key').fill(key);
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByPlaceholder('Saved. Type to replace it.').waitFor();
  expect(JSON.stringify(await page.evaluate(() => window.vigil.call('settings.get', {})))).not.toContain(key);
  await app.quit();
  expect(filesHoldingKey(app.home)).toEqual([]);

  const restarted = await desktop.launch();
  expect((await restarted.vigil('chat', 'Are you there?')).reply).toBe('Hello.');
});

test('with no keyring, Vigil says so, stores no key, and takes an environment variable', async () => {
  const desktop = await desktopWith({ keyring: false });
  const { app, page } = await modelSettingsOn(desktop);
  await page.getByText('has no keyring').waitFor();
  const answer = await page.evaluate((secret) => window.vigil.call('settings.set', { secrets: { 'providers.local.apiKey': secret } }), key);
  expect(answer).toEqual({ ok: false, message: expect.stringContaining('environment variable') });

  await page.getByLabel('API key (environment variable)').fill('LOCAL_KEY');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Saved').waitFor();
  await app.quit();
  expect(filesHoldingKey(app.home)).toEqual([]);

  const restarted = await desktop.launch({ env: { LOCAL_KEY: key } });
  expect((await restarted.vigil('chat', 'Are you there?')).reply).toBe('Hello.');
});

test('a keyring that does not answer holds up neither the window nor a reminder', async () => {
  const desktop = await desktopWith({ keyring: true });
  const { app, page } = await modelSettingsOn(desktop);
  const bus = ['org.freedesktop.DBus', '/', 'org.freedesktop.DBus'];
  const [keyringPid] = await desktop.session.bus('user', 'call', ...bus, 'GetConnectionUnixProcessID', 's', 'org.freedesktop.secrets');
  await page.getByLabel('API key').fill(key);
  // As one that waits for its password.
  process.kill(keyringPid, 'SIGSTOP');
  await page.getByRole('button', { name: 'Save' }).click();
  await app.vigil('remind', 'in 2 seconds', 'Stretch');
  await desktop.notification(/Stretch/);
  expect(await page.getByPlaceholder('Saved. Type to replace it.').count()).toBe(0);

  process.kill(keyringPid, 'SIGCONT');
  await page.getByPlaceholder('Saved. Type to replace it.').waitFor();
});
