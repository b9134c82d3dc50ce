import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openHome } from '../../main/adapters/home/index.ts';
import { homeWith, kinds, scratchFolder } from './support.ts';

describe('the files', () => {
  it('are created for the user alone, and never overwritten', () => {
    const folder = path.join(scratchFolder(), 'new/home');
    const { checklist, settings } = openHome({ path: folder, kinds });
    expect([folder, checklist.path, settings.path].map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o700, 0o600, 0o600]);
    fs.writeFileSync(checklist.path, '- mine');
    expect(openHome({ path: folder, kinds }).checklist.read().text).toBe('- mine');
  });

  it('never lose an edit made elsewhere', () => {
    const { checklist } = homeWith();
    const { revision } = checklist.read();
    fs.writeFileSync(checklist.path, '- theirs');
    expect(() => checklist.write('- mine', revision)).toThrow(/changed elsewhere/);
    expect(checklist.read().text).toBe('- theirs');
  });

  it.each([
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-8', (text) => Buffer.from(text)],
    ['Windows-1252', (text) => Buffer.from(text, 'latin1'), (text) => Buffer.from(`\uFEFF${text}`)],
  ])('are read in %s, and an edit loses no character', async (_name, encode, saved = encode) => {
    const { checklist, settings, workspace } = homeWith(encode('{\r\n  // Mañana\r\n}'));
    for (const file of [checklist.path, path.join(workspace.path, 'a.md')]) fs.writeFileSync(file, encode('- ¿Falló?'));
    expect(workspace.notes()).toEqual([{ name: 'a.md', text: '- ¿Falló?' }]);
    checklist.write(`${checklist.read().text} 백업 😀`, checklist.read().revision);
    expect(fs.readFileSync(checklist.path)).toEqual(saved('- ¿Falló? 백업 😀'));
    await settings.edit([{ path: ['model'], value: 'local/작은' }]);
    expect(fs.readFileSync(settings.path)).toEqual(saved('{\r\n  // Mañana\r\n  model: "local/작은",\r\n}'));
  });

  it('are refused over 256 KiB', () => {
    const { checklist } = homeWith();
    expect(() => checklist.write('x'.repeat(300_000), checklist.read().revision)).toThrow(/256 KiB/);
    fs.truncateSync(checklist.path, 2 ** 32);
    expect(() => checklist.read()).toThrow(/256 KiB/);
  });

  it('stay as they were while an editor has moved them aside', () => {
    const { checklist } = homeWith();
    const before = checklist.read();
    fs.renameSync(checklist.path, `${checklist.path}~`);
    expect(checklist.read()).toBe(before);
    expect(fs.existsSync(checklist.path)).toBe(false);
  });

  it('may be links, which are written through and watched across saves by rename', async () => {
    const [folder, real] = [scratchFolder(), path.join(scratchFolder(), 'list.md')];
    fs.writeFileSync(real, '- one');
    fs.symlinkSync(real, path.join(folder, 'HEARTBEAT.md'));
    const home = openHome({ path: folder, kinds });
    home.checklist.write('- two', home.checklist.read().revision);
    expect(fs.readFileSync(real, 'utf8')).toBe('- two');
    let seen;
    onTestFinished(home.watch(() => (seen = home.checklist.read().text)));
    for (const text of ['- three', '- four']) {
      fs.writeFileSync(`${real}.new`, text);
      fs.renameSync(`${real}.new`, real);
      await vi.waitFor(() => expect(seen).toBe(text), 20_000);
    }
  });

  it('give the top-level notes of the workspace, bounded', () => {
    const { workspace, settings } = homeWith();
    fs.writeFileSync(path.join(workspace.path, 'long.md'), '가'.repeat(100_000));
    fs.writeFileSync(path.join(workspace.path, 'data.csv'), 'a,b');
    fs.symlinkSync(settings.path, path.join(workspace.path, 'link.md'));
    expect(workspace.notes()).toEqual([{ name: 'long.md', text: `${'가'.repeat(19_999)}…\n[cut after 20000 characters]` }]);
  });
});

describe('secrets', () => {
  const flip = (data) => Buffer.from(data.map((byte) => byte ^ 0x55));
  const keyring = {
    available: async () => true,
    encrypt: async (text) => flip(Buffer.from(text)),
    decrypt: async (data) => flip(data).toString(),
  };
  const id = 'sources.work.password';

  it('are stored encrypted, survive a restart and are blanked out', async () => {
    const home = homeWith('{}', keyring);
    await home.secrets.set(id, 'hunter 2');
    expect(fs.readFileSync(path.join(home.path, 'secrets.json'), 'utf8')).not.toMatch(new RegExp(`hunter|${btoa('hunter')}`));
    const { secrets } = home.reopen(keyring);
    expect(await secrets.get(id, {})).toBe('hunter 2');
    expect(secrets.redact('hunter 2 at ?p=hunter%202')).toBe('[secret] at ?p=[secret]');
    for (const written of ['backup', 'k7q2m9x4w8r3t6y5']) await secrets.get('channels.phone.topic', { written });
    expect(secrets.redact('backup to k7q2m9x4w8r3t6y5')).toBe('backup to [secret]');
    await secrets.set(id, null);
    expect(secrets.idsSet()).toEqual([]);
  });

  it('are not waited for long while the keyring asks for its password, and are blanked once it has opened', async () => {
    const home = homeWith('{}', keyring);
    await home.secrets.set(id, 'hunter2');
    const answer = Promise.withResolvers();
    const { secrets } = home.reopen({ ...keyring, exists: async () => true, available: () => answer.promise });
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    expect(await secrets.hasKeyring()).toBe(true);
    const refused = expect(secrets.get(id, {})).rejects.toThrow('waiting for its password');
    await vi.advanceTimersByTimeAsync(15_000);
    await refused;
    answer.resolve(true);
    await vi.waitFor(() => expect(secrets.redact('is hunter2')).toBe('is [secret]'));
  });

  it('name the way by environment variable when there is no keyring', async () => {
    const home = homeWith('{}', keyring);
    await home.secrets.set(id, 'hunter2');
    const { secrets } = home.reopen();
    await expect(secrets.set(id, 'other')).rejects.toThrow('sources.work.passwordEnv');
    await expect(secrets.get(id, {})).rejects.toThrow(/keyring.*passwordEnv/);
    vi.stubEnv('WORK_PASSWORD', 'from the variable');
    expect(await secrets.get(id, { envName: 'WORK_PASSWORD' })).toBe('from the variable');
  });

  it('replace one that was written in the file', async () => {
    const home = homeWith('{ channels: { ops: { kind: "webhook", url: "https://example.com/old" } } }', keyring);
    await home.secrets.set('channels.ops.url', 'https://example.com/new');
    expect(home.text()).not.toContain('/old');
  });
});
