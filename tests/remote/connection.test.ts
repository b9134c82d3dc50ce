import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { ensureBuilt } from '../../scripts/build.js';
import { eventually } from '../cli/support.ts';
import { farHome, trayFor } from './support.ts';

beforeAll(ensureBuilt);

async function attached(settings = {}) {
  const far = await farHome(settings);
  const daemon = await far.vigil.daemon({ VIGIL_SECRETS_KEY: 'k'.repeat(32) });
  const tray = trayFor(far.server);
  await tray.connected();
  const jobNames = async () => (await far.vigil.json('cron', 'list')).jobs.map(({ name }) => name).sort();
  return { ...far, daemon, tray, jobNames };
}

const reminder = (text: string) => ({ when: 'in 2 hours', text });

it('carries commands and pushes changes, has the daemon keep a secret, and leaves it running on quit', async () => {
  const { vigil, tray } = await attached({ channels: { hook: { kind: 'webhook' } } });
  const onEvent = vi.fn();
  tray.subscribe(onEvent);
  await vigil.json('pause');
  await eventually(() => expect(onEvent).toHaveBeenCalledWith({ type: 'changed' }));
  expect(await tray.call('status', {})).toMatchObject({ paused: true, home: vigil.home });
  await expect(tray.call('inbox.done', { id: 99 })).rejects.toThrow(/99/);
  await expect(tray.call('checklist.preview', { text: 'x'.repeat(3_000_000) })).rejects.toThrow(/too large/);

  const secret = 'https://127.0.0.1:9/not-for-the-laptop';
  const { secretsSet } = await tray.call('settings.set', { secrets: { 'channels.hook.url': secret } });
  expect(secretsSet).toEqual(['channels.hook.url']);
  expect(fs.readFileSync(path.join(vigil.home, 'secrets.json'), 'utf8')).toContain('channels.hook.url');
  expect(fs.readdirSync(tray.homePath)).toEqual(['remote.json']);

  expect(await tray.call('loginItem', { enabled: true })).toEqual({ available: true, enabled: true });
  await tray.call('quit', {});
  await eventually(() => expect(tray.onQuit).toHaveBeenCalled());
  expect((await vigil.json('status')).running).toBe(true);
});

it('does nothing twice and loses nothing when the connection is cut in mid-command', async () => {
  const { cable, tray, jobNames } = await attached();
  cable.lose('down');
  const answerLost = tray.call('remind', reminder('Answer lost'));
  const read = tray.call('status', {});
  await eventually(async () => expect(await jobNames()).toEqual(['Answer lost']));
  cable.lose('up');
  const requestLost = tray.call('remind', reminder('Request lost'));
  cable.cut();
  await expect(read).rejects.toThrow(/^No connection to .*@shed/);
  await expect(tray.call('remind', reminder('Refused'))).rejects.toThrow(/^No connection/);

  cable.plugIn();
  expect((await Promise.all([answerLost, requestLost])).map(({ name }) => name)).toEqual(['Answer lost', 'Request lost']);
  expect(await jobNames()).toEqual(['Answer lost', 'Request lost']);
});

it('does not send a command again to a daemon that has restarted since', async () => {
  const { vigil, daemon, cable, tray, jobNames } = await attached();
  cable.lose('down');
  const outcome = tray.call('remind', reminder('Tea')).catch(({ message }) => message);
  await eventually(async () => expect(await jobNames()).toEqual(['Tea']));
  tray.suspend();
  daemon.child.kill();
  await daemon.ended;
  await vigil.daemon();
  cable.plugIn();
  tray.resume();
  expect(await outcome).toMatch(/may or may not have been carried out/);
  expect(await jobNames()).toEqual(['Tea']);
});

it('names why it cannot attach', async () => {
  const { server, folder, write, script } = await farHome();
  const tray = trayFor(server);
  const failsWith = (reason: RegExp) => (tray.resume(), tray.failsWith(reason));
  await tray.failsWith(/Vigil is not running on the server/);
  script('.local/bin/vigil', `echo '{"pid":1,"role":"daemon","version":"99.0.0"}'; /bin/cat`);
  await failsWith(/The versions differ: this is Vigil \d.*runs 99\.0\.0/);
  script('.local/bin/vigil', `echo "error: unknown command 'relay'" >&2; echo 'Add --help.' >&2; exit 2`);
  await failsWith(/The versions differ.*runs an older one/);
  fs.rmSync(path.join(folder, '.local/bin/vigil'));
  await failsWith(/Vigil was not found on/);
  write('authorized_keys', '');
  await failsWith(/accepts none of your ssh keys/);
  write('known_hosts', '');
  await failsWith(/host key of .* is unknown or has changed/);
  vi.stubEnv('PATH', folder);
  await failsWith(/ssh is not installed/);
});
