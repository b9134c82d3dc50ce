import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import Database from 'better-sqlite3';
import { replaceText } from '../../main/adapters/home/text-file.ts';
import { assertHas, commandLine, eventually, hold, scratchFolder } from './support.ts';

const pipeOf = (vigil) => fs.readFileSync(vigil.file('.run/socket'), 'utf8').split('\n')[0];
const jobNames = async (vigil) => (await vigil.json('cron', 'list')).jobs.map(({ name }) => name).sort();
const backupsOf = (vigil) => fs.readdirSync(vigil.file('backups')).filter((name) => name.startsWith('vigil-'));

test('the home is in APPDATA, and the starter checklist reads this computer', async (t) => {
  const APPDATA = scratchFolder();
  const { stdout } = await commandLine(t).start(['beat', '--json'], { APPDATA, VIGIL_HOME: '' }).ended;
  const { checks } = JSON.parse(stdout);
  assert.deepEqual(checks.map(({ id }) => id).sort(), ['disk', 'memory']);
  for (const { status } of checks) assert.match(status, /^(ok|alert)$/);
  assert.ok(fs.existsSync(path.join(APPDATA, 'Vigil/vigil.db')));
});

test('a daemon follows a checklist saved by Notepad, and `command echo año` alerts with año', async (t) => {
  const vigil = commandLine(t);
  await vigil.daemon();
  const lines = ['\uFEFFtasks:', '  - name: year', '    interval: 1h', '    watch: command echo año', '    when: text contains "año"'];
  fs.writeFileSync(vigil.file('HEARTBEAT.md'), [...lines, "    say: 'Feliz {text}'", ''].join('\r\n'));
  await eventually(async () => assert.ok((await vigil.json('inbox')).items.some(({ title }) => title === 'Feliz año')));
});

test('`vigil ping` reaches the daemon’s watch', async (t) => {
  const vigil = commandLine(t);
  const task = '  - name: nightly\n    interval: 1h\n    watch: ping backup\n    when: ageMinutes > 60\n';
  fs.writeFileSync(vigil.file('HEARTBEAT.md'), `tasks:\n${task}`);
  await vigil.daemon();
  assertHas(await vigil.json('ping', 'backup'), { watchedBy: ['nightly'] });
  assertHas((await vigil.json('beat')).checks[0], { id: 'nightly', status: 'ok' });
});

test('one daemon holds a home, however its path is spelt, and lets go when it quits or is killed', async (t) => {
  const vigil = commandLine(t);
  const first = await vigil.daemon();
  const respelt = commandLine(t, vigil.home.toUpperCase().replaceAll('\\', '/'));
  assertHas(await respelt.json('status'), { running: true, pid: first.child.pid });
  fs.rmSync(vigil.file('.run'), { recursive: true });
  assert.match((await respelt.run('daemon')).stderr, /already running/);

  first.child.kill();
  await first.ended;
  const second = await vigil.daemon();
  assertHas(await vigil.json('quit'), { stopped: true });
  assertHas(await second.ended, { code: 0 });
  fs.rmSync(vigil.home, { recursive: true });
});

test('commands that start together lose nothing', async (t) => {
  const vigil = commandLine(t);
  await Promise.all(['A', 'B', 'C'].map((name) => vigil.json('remind', 'in 2 hours', name)));
  assert.deepEqual(await jobNames(vigil), ['A', 'B', 'C']);
});

test('a program that knows only the pipe’s name is told nothing, and commands nothing', async (t) => {
  const vigil = commandLine(t);
  await vigil.daemon();
  const socket = net.connect(pipeOf(vigil));
  socket.write(`${JSON.stringify({ name: 'pause', input: { until: 'resumed' } })}\n`);
  const heard = await Promise.race([once(socket, 'data'), once(socket, 'close').then(() => 'nothing')]).finally(() => socket.destroy());
  assert.equal(String(heard), 'nothing');
  assertHas(await vigil.json('status'), { running: true, paused: false });
});

test('a program that takes the pipe’s name after a crash is given no command', async (t) => {
  const vigil = commandLine(t);
  const { child, ended } = await vigil.daemon();
  child.kill();
  await ended;
  const heard = [];
  const impostor = net.createServer((socket) => {
    heard.push(text(socket).catch(() => ''));
    socket.write(`${JSON.stringify({ pid: 1, role: 'daemon', version: '0.1.0' })}\n{"ok":true,"value":{}}\n`);
  });
  await once(impostor.listen(pipeOf(vigil)), 'listening');
  t.after(() => impostor.close());
  await vigil.run('remind', 'in 2 hours', 'Private');
  assert.ok(heard.length > 0);
  assert.doesNotMatch((await Promise.all(heard)).join(), /Private/);
  assert.deepEqual(await jobNames(vigil), ['Private']);
});

test('a save outlasts a scanner’s glance, and names a lock that stays', async () => {
  const file = path.join(scratchFolder(), 'config.json5');
  fs.writeFileSync(file, 'old');
  const letGo = hold(file);
  assert.throws(() => replaceText(file, 'new'), /another program/);
  letGo();
  assert.deepEqual([fs.readFileSync(file, 'utf8'), fs.readdirSync(path.dirname(file))], ['old', ['config.json5']]);

  const glance = `require('fs').openSync(process.argv[1], 0x10000000); console.log('open'); setTimeout(() => {}, 200)`;
  await once(spawn(process.execPath, ['-e', glance, file]).stdout, 'data');
  replaceText(file, 'new');
  assert.equal(fs.readFileSync(file, 'utf8'), 'new');
});

for (const [size, paddingBytes] of [
  ['small', 0],
  ['large', 5_000_000],
]) {
  test(`a ${size} database is backed up, and restored from that after damage`, async (t) => {
    const vigil = commandLine(t);
    await vigil.json('remind', 'in 2 hours', 'Before');
    const database = new Database(vigil.file('vigil.db'));
    database.exec(`CREATE TABLE padding AS SELECT zeroblob(${paddingBytes})`).close();
    await vigil.daemon();
    await eventually(() => assert.equal(backupsOf(vigil).length, 1));
    await vigil.json('remind', 'in 2 hours', 'After');
    await vigil.json('quit');

    fs.writeFileSync(vigil.file('vigil.db'), 'not a database'.repeat(1000));
    // Nothing of the file can be read, so the job that came after the backup is gone.
    assert.deepEqual(await jobNames(vigil), ['Before']);
    assert.ok(fs.readdirSync(vigil.home).some((name) => name.startsWith('vigil.db.damaged-')));
    await vigil.json('export', vigil.file('export.json'));
    assert.match(fs.readFileSync(vigil.file('export.json'), 'utf8'), /Before/);
  });
}

test('a database that another program has locked is not taken for damaged', async (t) => {
  const vigil = commandLine(t);
  await vigil.json('remind', 'in 2 hours', 'Tea');
  const letGo = hold(vigil.file('vigil.db'));
  const { code, stderr } = await vigil.run('cron', 'list');
  letGo();
  assert.equal(code, 1);
  assert.match(stderr, /vigil\.db/);
  assert.deepEqual(await jobNames(vigil), ['Tea']);
  assert.ok(!fs.readdirSync(vigil.home).some((name) => name.includes('damaged')));
});
