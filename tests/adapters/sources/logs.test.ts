import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { failureOf } from '../failure-of.ts';
import { connect } from './connect.ts';

/** A log that has had its first look. */
async function following(content = 'old ERROR\n', options = {}, context = {}) {
  const vigil = connect();
  const file = path.join(vigil.workspacePath, 'app.log');
  if (content !== null) vigil.write(file, content);
  let cursor = null;
  async function look(now = {}) {
    const reading = await vigil.watch({ kind: 'log', path: file, ...options }, { cursor, ...context, ...now });
    cursor = reading.news.cursor;
    return reading;
  }
  const lines = async (now) => (await look(now)).items.map(({ fields }) => fields.text);
  const first = await look();
  return { ...vigil, file, first, look, lines, add: (text, to = file) => fs.appendFileSync(to, text) };
}

/** Files are dated by a coarse clock. */
const nextTick = () => sleep(12);

const rotations = {
  rename: (file, to) => (fs.renameSync(file, to), fs.writeFileSync(file, '')),
  'copy and truncate': (file, to) => (fs.copyFileSync(file, to), fs.truncateSync(file)),
};

test('the first look starts at the end, and each added line is an item of its own', async () => {
  const { first, add, look } = await following();
  expect(first).toMatchObject({ items: [], fields: { count: 0, text: '' }, news: { empty: true, more: false } });
  add('\x1b[31mERROR\x1b[0m disk\r\n\nERROR disk\n');
  const { items, fields, text } = await look();
  expect(fields).toMatchObject({ count: 2, text: 'ERROR disk\nERROR disk' });
  expect([text, items[0].id === items[1].id]).toEqual([items.map(({ id }) => `[${id}] ERROR disk`).join('\n'), false]);
  expect((await look()).news.empty).toBe(true);
});

test('a log that was missing is read from its start', async () => {
  const { first, add, lines } = await following(null);
  expect(first).toMatchObject({ fault: expect.stringContaining('does not exist'), fields: { exists: false } });
  add('born\n');
  expect(await lines()).toEqual(['born']);
});

describe.each(Object.entries(rotations))('rotation by %s', (_name, rotate) => {
  test('gives the rest of the old file, then the new one, even when that is longer', async () => {
    const { file, add, lines } = await following();
    add('last of the old\n');
    rotate(file, `${file}.1`);
    add('first of the new, which is much longer than all of the old\n');
    expect(await lines()).toEqual(['last of the old', 'first of the new, which is much longer than all of the old']);
    expect(await lines()).toEqual([]);
  });

  test('of a log that was empty at the last look loses nothing', async () => {
    const { file, add, lines } = await following('');
    await vi.waitFor(() => (add('\n'), expect(fs.statSync(file).mtimeMs).toBeGreaterThan(fs.statSync(file).birthtimeMs)));
    add('ERROR\n');
    rotate(file, `${file}.1`);
    expect([await lines(), await lines()]).toEqual([['ERROR'], []]);
  });

  test('twice between two looks loses nothing', async () => {
    const { file, add, lines } = await following();
    for (const day of [1, 2]) {
      add(`day ${day}\n`);
      rotate(file, `${file}-2027010${day}`);
      await nextTick();
    }
    add('day 3\n');
    expect(await lines()).toEqual(['day 1', 'day 2', 'day 3']);
  });
});

test('what is still written to the renamed file is read', async () => {
  const { file, add, lines } = await following();
  rotations.rename(file, `${file}.1`);
  expect(await lines()).toEqual([]);
  add('late\n', `${file}.1`);
  add('new\n');
  expect(await lines()).toEqual(['late', 'new']);
});

test('a process that keeps the renamed file open is followed beside those that have moved on', async () => {
  const { file, add, lines } = await following();
  add('no line break');
  rotations.rename(file, `${file}.1`);
  add('new\n');
  expect(await lines()).toEqual(['no line break', 'new']);
  add('\nlate\n', `${file}.1`);
  expect([await lines(), await lines()]).toEqual([['late'], []]);
  add('later\n', `${file}.1`);
  add('last\n');
  fs.renameSync(`${file}.1`, `${file}.2`);
  rotations.rename(file, `${file}.1`);
  add('newest\n');
  expect([await lines(), await lines()]).toEqual([['later', 'last', 'newest'], []]);
  fs.rmSync(`${file}.1`);
  expect(await lines()).toEqual([]);
});

test('the same line at the same place in a new file is another item', async () => {
  const { file, add, look } = await following('');
  add('ERROR\n');
  const before = await look();
  rotations.rename(file, `${file}.1`);
  add('ERROR\n');
  const after = await look();
  expect([after.items.length, after.items[0].id === before.items[0].id]).toEqual([1, false]);
});

test.each([
  ['a dated name', (file) => fs.renameSync(file, file.replace('.log', '-2027-01-11.0.log'))],
  [
    'a dated name, compressed',
    (file) => (fs.writeFileSync(file.replace('.log', '-2027-01-11.0.log.gz'), gzipSync(fs.readFileSync(file))), fs.rmSync(file)),
  ],
  [
    'a folder of old logs',
    (file) => (fs.mkdirSync(`${path.dirname(file)}/old`), fs.renameSync(file, `${path.dirname(file)}/old/app.log.1`)),
  ],
])('rotation to %s loses nothing', async (_, rotate) => {
  const { file, add, look, lines } = await following();
  add('last\n');
  rotate(file);
  add('first\n');
  expect(await look()).toSatisfy(({ fields, gaps }) => fields.text === 'last\nfirst' && gaps === undefined);
  expect(await lines()).toEqual([]);
});

// Each step is a shell command, and is followed by a look. `say X FILE` writes a line that must be given once.
test.each([
  ['an empty log that is copied and compressed', ': >app.log', 'say a; cp app.log app.log.1; : >app.log; gzip app.log.1', 'say b'],
  [
    'one of two kinds in turn',
    ': >app.log',
    'say a; cp app.log app.log.1; : >app.log',
    'say b; mv app.log.1 app.log.2; mv app.log app.log.1; : >app.log; gzip app.log.1',
  ],
  ['a late line before gzip', 'echo old >app.log', 'mv app.log app.log.1; say a', 'say b app.log.1; gzip app.log.1; say c', 'say d'],
  [
    'a header',
    'echo "# v1" >app.log',
    'say a; cp app.log app.log.1; echo "# v1" >app.log; say b',
    'say c; mv app.log.1 app.log.2; mv app.log app.log.1; echo "# v1" >app.log; gzip app.log.1',
  ],
  ['a backup beside it', 'echo old >app.log', 'say a; cp app.log app.log.1; say b', 'say c; cp app.log app.log.bak', 'say d'],
  [
    'gzip that keeps both, and gunzip',
    'echo old >app.log',
    'say a; mv app.log app.log.1; gzip -k app.log.1; say b',
    'rm app.log.1; say c',
    'gunzip app.log.1.gz; say d',
  ],
  [
    'a link that passes a file by',
    'echo old >app-27.log; ln -s app-27.log app.log',
    'say a; ln -sf app-28.log app.log; say b; ln -sf app-29.log app.log; say c',
  ],
  ['a link that goes back', 'echo old >x.txt; ln -s x.txt app.log', 'say a; ln -sf y.txt app.log; say b', 'ln -sf x.txt app.log; say c'],
  [
    'the rotation of another log',
    ': >app.log; echo other >app-2.log',
    'echo more >>app-2.log; cp app-2.log app-2.log.1; : >app-2.log',
    'say a',
  ],
  ['a longer copy in its place', 'echo old >app.log', 'cp app.log t; say a t; mv t app.log', 'say b'],
  [
    'a file from before that is still written',
    'echo older >app.log.1; sleep 0.02; echo old >app.log',
    'say a; say x app.log.1; gzip <app.log.1 >app.log.2.gz; rm app.log.1; mv app.log app.log.1; say b',
  ],
  [
    'a backlog in compressed copies',
    'echo old >app.log',
    'for n in 1 2; do seq -f "# %g of $n" 3000 >>app.log; say $n; mv app.log app.log.$n; gzip app.log.$n; done; say a',
    'say b',
  ],
])('%s loses and repeats nothing', async (_, before, ...steps) => {
  const vigil = connect();
  const say = 'say() { sleep 0.02; echo "line $1" >>"${2:-app.log}"; echo "line $1"; sleep 0.02; }';
  const run = (step) => execFileSync('bash', ['-ec', `${say}; ${step}`], { cwd: vigil.workspacePath, encoding: 'utf8' }).match(/.+/g) ?? [];
  let cursor = null;
  async function look() {
    const { items, news, gaps = [] } = await vigil.watch({ kind: 'log', path: 'app.log' }, { cursor });
    cursor = news.cursor;
    return [...gaps, ...items.map(({ title }) => title).filter((line) => !line.startsWith('#')), ...(news.more ? await look() : [])];
  }
  fs.mkdirSync(vigil.workspacePath, { recursive: true });
  run(before);
  await look();
  for (const step of [...steps, ':']) {
    const written = run(step);
    expect(await look(), step).toEqual(written);
  }
});

test('a link that is pointed at a new file loses nothing of the old', async () => {
  const { file, add, lines, write } = await following(null);
  const [monday, tuesday] = [write('runs/monday.txt', 'start\n'), write('runs/tuesday.txt', '')];
  fs.symlinkSync(monday, file);
  expect(await lines()).toEqual(['start']);
  add('last\n');
  fs.rmSync(file);
  fs.symlinkSync(tuesday, file);
  add('first\n');
  expect(await lines()).toEqual(['last', 'first']);
  add('late\n', monday);
  expect([await lines(), await lines()]).toEqual([['late'], []]);
});

test('whichever of the last files is written to, each line is given once', async () => {
  const steps = fc.array(fc.constantFrom(0, 0, 1, 1, 2, 'look', 'rotate'), { maxLength: 20, size: 'max' });
  const property = fc.asyncProperty(steps, async (story) => {
    const { file, add, lines } = await following();
    const nameOf = (age) => (age === 0 ? file : `${file}.${age}`);
    const [written, given] = [[], []];
    const write = (age) => add(`${written[written.push(`line ${written.length}`) - 1]}\n`, nameOf(age));
    let rotated = 0;
    for (const step of [...story, 'look']) {
      if (step === 'look') given.push(...(await lines()));
      else if (step !== 'rotate') write(Math.min(step, rotated));
      else {
        for (let age = rotated++; age >= 0; age--) fs.renameSync(nameOf(age), nameOf(age + 1));
        await nextTick();
        write(0);
      }
    }
    expect(given.toSorted()).toEqual(written.toSorted());
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});

test('a log that is emptied starts anew. That no copy is kept is said once, and that lines are lost each time', async () => {
  const { file, look, write } = await following();
  fs.writeFileSync(file, 'zero\n');
  expect(await look()).toMatchObject({ fields: { text: 'zero' }, gaps: [{ reason: expect.stringContaining('no copy was kept') }] });
  fs.writeFileSync(file, 'one\n');
  expect(await look()).toSatisfy(({ fields, gaps }) => fields.text === 'one' && gaps === undefined);
  const later = new Date(Date.now() + 5000);
  fs.utimesSync(write('app.log.1.gz', ''), later, later);
  fs.writeFileSync(file, 'two\n');
  expect(await look()).toMatchObject({ fields: { text: 'two' }, gaps: [{ reason: expect.stringContaining('compressed') }] });
});

test('a line that is half written waits for its end', async () => {
  const { add, lines } = await following();
  const line = Buffer.from('첫 줄\n오류 ERROR\n');
  add(line.subarray(0, 10));
  expect([await lines(), await lines()]).toEqual([['첫 줄'], []]);
  add(line.subarray(10));
  expect(await lines()).toEqual(['오류 ERROR']);
});

test('a last line that never ends is given after a minute, once', async () => {
  const { add, look, lines } = await following();
  add('FATAL');
  expect(await look({ nowMs: 0 })).toMatchObject({ items: [], lookAgainAtMs: 60_000, news: { more: false } });
  expect([await lines({ nowMs: 60_000 }), await lines({ nowMs: 120_000 })]).toEqual([['FATAL'], []]);
  add('\nrestarted\n');
  expect(await lines()).toEqual(['restarted']);
});

test.each([
  ['utf16le', '\uFEFFinicio\r\n', '上 falló'],
  ['latin1', 'inicio\n', 'La copia falló'],
])('a log in %s is read', async (encoding, start, line) => {
  const { add, lines } = await following(Buffer.from(start, encoding));
  add(Buffer.from(`${line}\r\n${line}\r\n`, encoding));
  expect(await lines()).toEqual([line, line]);
});

test('a backlog comes in batches that a model can be shown', async () => {
  const { add, look } = await following();
  const written = Array.from({ length: 3000 }, (_, index) => `request ${index} was served in good time`);
  add(`${written.join('\n')}\n`);
  const given = [];
  for (let more = true; more;) {
    const { items, whole, text, news } = await look();
    expect((whole ?? text).length).toBeLessThanOrEqual(50_000);
    given.push(...items.map(({ title }) => title));
    ({ more } = news);
  }
  expect(given).toEqual(written);
});

test('with match, a flood takes few reads and gives only what matched', async () => {
  const { add, look } = await following('', { match: 'FATAL', ignore: 'drill' });
  add(`FATAL drill\n${'a request was served in good time\n'.repeat(50_000)}FATAL disk\n`);
  expect([await look(), await look()]).toMatchObject([
    { news: { empty: true, more: true } },
    { fields: { count: 1, text: 'FATAL disk' }, news: { more: false } },
  ]);
});

test('what is passed over or cut is a gap', async () => {
  const { file, add, look } = await following();
  add(`${'a'.repeat(9000)}\n`);
  expect((await look()).gaps).toEqual([{ reason: expect.stringContaining('more than 8000 characters') }]);
  fs.truncateSync(file, 70 * 1024 * 1024);
  expect((await look()).gaps).toEqual([{ reason: expect.stringContaining('more than 64 MiB'), traits: { needsUser: true } }]);
});

test('however writes, rotations and looks fall, each line is given once, in order', async () => {
  const steps = fc.array(fc.constantFrom('write', 'write', 'look', ...Object.keys(rotations)), { maxLength: 14 });
  const property = fc.asyncProperty(steps, async (story) => {
    const { file, add, lines } = await following();
    const [written, given] = [[], []];
    for (const [index, step] of [...story, 'look'].entries()) {
      if (step === 'look') given.push(...(await lines()));
      else if (step === 'write') add(`${written[written.push(`line ${index}`) - 1]}\n`);
      else if (fs.statSync(file).size > 0) {
        rotations[step](file, `${file}.${index}`);
        await nextTick();
      }
    }
    expect(given).toEqual(written);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test('a folder and a glob are not logs', async () => {
  for (const written of ['.', '*.log'])
    expect((await failureOf(connect().watch({ kind: 'log', path: written }))).message).toMatch(/not one file/);
});

test('a model reads new lines only in the allowed folders', async () => {
  const { call, add, write, tool } = await following();
  const args = { path: 'app.log', newLines: true };
  const { news } = await call('file_read', args);
  add('ERROR\n');
  expect((await call('file_read', args, { cursor: news.cursor })).text).toMatch(/^\[\w+\] ERROR$/);
  expect((await tool('file_read')).cursorKey(args)).toBe('log:app.log');
  expect((await failureOf(call('file_read', { ...args, path: write('../../outside.log', '') }))).message).toMatch(/outside the folders/);
});

describe('listening', () => {
  /** Returns a function that makes a change and waits for the call back. */
  async function listening({ sources }, watch) {
    const controller = new AbortController();
    const onChange = vi.fn();
    const ended = sources.listen(watch, onChange, controller.signal);
    onTestFinished(() => (controller.abort(), ended));
    // It calls back as it begins, for what changed before.
    await vi.waitFor(() => expect(onChange).toHaveBeenCalledOnce(), 20_000);
    return async (change) => {
      onChange.mockClear();
      change();
      await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 20_000);
      return onChange.mock.calls.length;
    };
  }

  test('survives a missing folder, rotation and removal, and a burst is one call', async () => {
    const vigil = connect();
    const file = path.join(vigil.workspacePath, 'logs/today/app.log');
    const heard = await listening(vigil, { kind: 'log', path: file });
    await heard(() => vigil.write(file, ''));
    expect(await heard(() => [1, 2, 3].forEach((line) => fs.appendFileSync(file, `${line}\n`)))).toBe(1);
    await heard(() => rotations.rename(file, `${file}.1`));
    await heard(() => fs.appendFileSync(file, 'new\n'));
    await heard(() => fs.rmSync(path.dirname(file), { recursive: true }));
    await heard(() => vigil.write(file, 'back\n'));
    await heard(() => fs.appendFileSync(file, 'more\n'));
  });

  test.each(['backups/db-*.tar', 'backups'])('hears a new file for %s', async (written) => {
    const vigil = connect();
    vigil.write('backups/db-1.tar', '');
    const heard = await listening(vigil, { kind: 'file', path: written });
    expect(await heard(() => vigil.write('backups/db-2.tar', ''))).toBe(1);
  });
});
