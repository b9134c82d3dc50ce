import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { failureOf } from '../failure-of.ts';
import { connect } from './connect.ts';

describe('file_read', () => {
  test('finds a file however its path is written', async () => {
    const { call, write } = connect();
    const file = write('plan.md', '\uFEFFBuy at 50');
    for (const written of ['plan.md', 'workspace/plan.md', './plan.md', file])
      expect((await call('file_read', { path: written })).text).toBe('Buy at 50');
  });

  test('lists a folder', async () => {
    const { call, write } = connect();
    fs.utimesSync(write('a.md', 'abc'), new Date('2027-01-11T08:00Z'), new Date('2027-01-11T08:00Z'));
    write('old/b.md', '');
    expect((await call('file_read', { path: 'workspace/' })).text).toBe('a.md 3 B 2027-01-11T08:00Z\nold/');
  });

  test('reads an added folder by its name, and never writes there', async () => {
    const { call, write, entries, root, test } = connect();
    write('../../documents/orders.txt', 'overdue');
    entries.papers = { kind: 'folder', path: path.join(root, 'documents') };
    expect((await call('file_read', { path: 'papers/orders.txt' })).text).toBe('overdue');
    expect((await failureOf(call('file_write', { path: 'papers/orders.txt', text: '' }))).message).toMatch(/outside workspace/);
    expect(await test('papers')).toMatch(/documents: 1\.$/);
  });

  test('has no way out by .., a full path or a link', async () => {
    const { call, write, workspacePath, root } = connect();
    const outside = write('../../outside.txt', 'private');
    write('../workspace-old/file.txt', 'private');
    fs.symlinkSync(outside, path.join(workspacePath, 'link.txt'));
    fs.symlinkSync(root, path.join(workspacePath, 'up'));
    for (const written of ['../../outside.txt', outside, 'link.txt', 'up/outside.txt', 'up', '..', '../workspace-old/file.txt']) {
      expect((await failureOf(call('file_read', { path: written }))).message, written).toMatch(/outside the folders/);
    }
  });

  test("an added folder that holds Vigil's home does not open its settings", async () => {
    const { call, write, entries, root, watch } = connect();
    write('../config.json5', '{ secret: 1 }');
    write('note.md', 'mine');
    entries.all = { kind: 'folder', path: root };
    expect((await failureOf(call('file_read', { path: 'all/home/config.json5' }))).message).toMatch(/outside the folders/);
    expect((await failureOf(watch({ kind: 'file', path: '../config.json5' }))).message).toMatch(/Vigil's own files/);
    expect((await call('file_read', { path: 'all/home/workspace/note.md' })).text).toBe('mine');
  });

  test('gives a long file in pages that lose no character, and notices a change on a later page', async () => {
    const { call, write } = connect();
    const whole = '한글'.repeat(4000);
    write('long.txt', whole);
    const pages = await Promise.all([1, 2, 3].map((page) => call('file_read', { path: 'long.txt', page })));
    expect(pages[0].text).toMatch(/\[cut: page 1 of 3/);
    expect(pages.map(({ text }) => text.split('\n')[0]).join('')).toBe(whole);
    write('long.txt', `${whole}end`);
    expect((await call('file_read', { path: 'long.txt' })).fingerprint).not.toBe(pages[0].fingerprint);
    expect((await call('file_read', { path: 'long.txt', page: -1 })).text).toMatch(/^[한글]+end\n/);
  });

  test('a missing file and a binary one are failures', async () => {
    const { call, write } = connect();
    write('photo.png', Buffer.from([137, 80, 0, 0]));
    expect((await failureOf(call('file_read', { path: 'orders.txt' }))).message).toBe('orders.txt does not exist.');
    expect((await failureOf(call('file_read', { path: 'photo.png' }))).message).toMatch(/not a text file/);
  });
});

describe('file_write', () => {
  test('writes, adds a line, and can be undone', async () => {
    const { call } = connect();
    const read = async () => (await call('file_read', { path: 'notes/day.md' })).text;
    await call('file_write', { path: 'notes/day.md', text: 'one' });
    await call('file_write', { path: 'notes/day.md', text: 'two', append: true });
    const { undo } = await call('file_write', { path: 'notes/day.md', text: 'three' });
    expect(await read()).toBe('three');
    await call(undo.tool, undo.args);
    expect(await read()).toBe('one\ntwo');
  });

  test('an undo gives back every byte, and a file for which it could not is left alone', async () => {
    const { call, write } = connect();
    const marked = write('marked.csv', '\uFEFFaño\r\n');
    const { undo } = await call('file_write', { path: 'marked.csv', text: 'new' });
    await call(undo.tool, undo.args);
    expect(fs.readFileSync(marked, 'utf8')).toBe('\uFEFFaño\r\n');

    const latin = write('latin.txt', Buffer.from('mañana', 'latin1'));
    expect((await failureOf(call('file_write', { path: 'latin.txt', text: 'new' }))).message).toMatch(/not UTF-8 text/);
    expect(fs.readFileSync(latin, 'latin1')).toBe('mañana');
  });

  test('a grant names one file, however it is written', async () => {
    const tool = await connect().tool('file_write');
    expect(['a.md', 'workspace/a.md', 'x/../a.md'].map((path) => tool.scope({ path }))).toEqual(Array(3).fill('workspace/a.md'));
    expect(tool.describe({ path: 'a.md', text: 'Hello' })).toBe('Write workspace/a.md:\nHello');
  });

  test('cannot reach the checklist, or leave by a link', async () => {
    const { call, write, workspacePath, root } = connect();
    const checklist = write('../HEARTBEAT.md', 'mine');
    fs.symlinkSync(checklist, path.join(workspacePath, 'link.md'));
    fs.symlinkSync(root, path.join(workspacePath, 'up'));
    fs.symlinkSync(path.join(root, 'new.md'), path.join(workspacePath, 'broken.md'));
    for (const written of ['../HEARTBEAT.md', 'link.md', 'up/new/x.md', 'broken.md']) {
      for (const append of [false, true]) await failureOf(call('file_write', { path: written, text: 'theirs', append }));
    }
    expect([fs.readFileSync(checklist, 'utf8'), fs.readdirSync(root)]).toEqual(['mine', ['home']]);
  });
});

describe('watching a file', () => {
  test('gives its text, its age and the fields of its JSON', async () => {
    const { watch, write } = connect();
    fs.utimesSync(write('state.json', '\uFEFF{"backup": {"ok": false}}\r\n'), 0, 0);
    const { fields } = await watch({ kind: 'file', path: 'workspace/state.json' }, { nowMs: 90 * 60_000 });
    expect(fields).toMatchObject({ exists: true, ageMinutes: 90, backup: { ok: false }, text: '{"backup": {"ok": false}}' });
  });

  test('one that is missing has no text to judge', async () => {
    expect(await connect().watch({ kind: 'file', path: 'gone.txt' })).toEqual({
      text: 'gone.txt does not exist.',
      fault: 'gone.txt does not exist.',
      fields: { exists: false },
    });
  });

  test('a long log, outside the workspace, keeps its end', async () => {
    const { watch, write } = connect();
    const log = write('../../app.log', `ERROR early\n${'fine\n'.repeat(100_000)}ERROR late`);
    const { text, fields } = await watch({ kind: 'file', path: log });
    expect([text.length < 201_000, text.endsWith('ERROR late'), fields.text.startsWith('ERROR early')]).toEqual([true, true, true]);
  });
});
