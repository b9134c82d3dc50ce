import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../home/support.ts';
import { world } from '../support/world.ts';

function folderWith(files: Record<string, unknown>) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

function contentsOf(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [path.join(parentPath, name), fs.readFileSync(path.join(parentPath, name), 'latin1')]),
  );
}

const prompt = (message, more = {}) => ({ kind: 'agentTurn', message, ...more });
const idle = (options = {}) => world({ start: false, ...options });
const jobsOf = async (vigil) => Object.fromEntries((await vigil.engine.call('jobs.list', {})).jobs.map((job) => [job.name, job]));
const checksOf = async (vigil) => (await vigil.engine.call('checklist.preview', {})).checks;
const bringIn = (vigil, source, dryRun = false) => vigil.engine.call('import.openclaw', { path: source, dryRun });

const oldVersion = () =>
  folderWith({
    'openclaw.json': {
      agents: {
        defaults: {
          userTimezone: 'Asia/Seoul',
          workspace: '/home/ana/.openclaw/desk',
          heartbeat: { every: '1h', target: 'telegram', ackMaxChars: 300 },
        },
        list: [
          { id: 'main', heartbeat: { activeHours: { start: '08:00', end: '20:00' } } },
          { id: 'shed', heartbeat: { every: '5m' } },
        ],
      },
      channels: { telegram: { botToken: 'invented-bot-token' } },
    },
    'desk/HEARTBEAT.md':
      '---\r\ntitle: Mine\r\n---\r\n- Look at the queue\r\n\r\ntasks:\r\n  - name: disk\r\n    interval: 2h\r\n    prompt: Is the archive disk full?\r\n',
    'desk/TOOLS.md': 'The bot uses invented-bot-token.\nRouter password: tr0ub4dor-x\nThe task-list-of-the-household is on the fridge.',
    'desk/memory/2027-01-02.md': 'Bought tulips.',
    'cron/jobs.json': {
      jobs: [
        {
          jobId: 'a',
          name: 'brief',
          timezone: 'Europe/Oslo',
          schedule: { kind: 'cron', expr: '0 7 * * *' },
          payload: prompt('Brief me', { channel: 'slack' }),
        },
        {
          id: 'b',
          name: 'sweep',
          schedule: { kind: 'every', everyMs: 86_400_000, anchorMs: Date.UTC(2025, 0, 1, 6) },
          payload: prompt('Sweep', { deliver: false }),
        },
        { id: 'c', name: 'old', schedule: { kind: 'at', atMs: Date.UTC(2025, 0, 1) }, payload: { kind: 'systemEvent', text: 'Call back' } },
        { id: 'd', name: 'soon', schedule: { kind: 'at', at: '2027-02-01T10:00' }, payload: prompt('Renew') },
        { name: 'script', schedule: '0 9 * * *', exec: 'make report' },
        { id: 'f', name: 'never', schedule: { kind: 'cron', expr: '0 0 30 2 *' }, payload: prompt('Leap') },
      ],
    },
  });

it('brings an old version in beside what is here, and says what it left', async () => {
  const vigil = await idle({ checklist: null, zone: 'America/Lima' });
  const { notCarried } = await bringIn(vigil, oldVersion());

  expect((await checksOf(vigil)).map(({ id, everyMs }) => [id, everyMs / 60_000])).toEqual([
    ['disk', 60],
    ['memory', 60],
    ['checklist', 60],
    ['disk-openclaw', 120],
  ]);
  expect(vigil.ports.home.settings.read().values.heartbeat).toMatchObject({
    target: 'last',
    activeHours: { startMinute: 480, zone: 'Asia/Seoul' },
  });
  expect(vigil.read('workspace/memory/2027-01-02.md')).toBe('Bought tulips.');
  expect(vigil.read('workspace/TOOLS.md')).toBe(
    'The bot uses [secret removed].\nRouter password: [secret removed]\nThe task-list-of-the-household is on the fridge.',
  );
  const jobs = await jobsOf(vigil);
  expect(Object.keys(jobs)).toHaveLength(4);
  expect(jobs).toMatchObject({
    brief: { schedule: { cron: '0 7 * * *', zone: 'Europe/Oslo' }, target: null, deliver: true },
    sweep: { nextRunAt: '2027-01-12T06:00:00.000Z', deliver: false },
    old: { enabled: false, nextRunAt: null, task: 'system-event' },
    soon: { enabled: true, nextRunAt: '2027-02-01T10:00:00.000Z' },
  });
  for (const word of ['ackMaxChars', 'shed', 'telegram', 'slack', '"script"', '"never"', 'TOOLS.md'])
    expect(notCarried.join('\n')).toContain(word);
});

it('keeps a secret out of the name that a job takes from its prompt', async () => {
  const vigil = await idle();
  const payload = prompt('Ask with token: abcd1234efgh', { thinking: 'low' });
  const report = await bringIn(vigil, folderWith({ 'jobs.json': [{ schedule: '0 7 * * *', payload }, { payload }] }));
  expect(Object.keys(await jobsOf(vigil))).toEqual(['Ask with token: [secret removed]']);
  expect(JSON.stringify(report)).not.toContain('abcd1234efgh');
});

it('says so when a job’s time limit is no number', async () => {
  const jobs = [{ schedule: '0 7 * * *', payload: prompt('Brief me', { timeoutSeconds: 'five minutes' }) }];
  expect((await bringIn(await idle(), folderWith({ 'jobs.json': jobs }))).notCarried.join()).toContain('timeoutSeconds');
});

it('shows in a dry run just what it then does, and changes nothing at the source', async () => {
  const [vigil, source] = [await idle(), oldVersion()];
  const before = [contentsOf(source), vigil.read('config.json5')];
  const planned = await bringIn(vigil, source, true);
  expect([await jobsOf(vigil), await checksOf(vigil), contentsOf(path.join(vigil.home, 'workspace')), vigil.read('config.json5')]).toEqual([
    {},
    [],
    {},
    before[1],
  ]);
  expect(await bringIn(vigil, source)).toEqual({ ...planned, dryRun: false });
  expect(contentsOf(source)).toEqual(before[0]);
});

it('adds nothing when run again, also at the same time or after the user has edited what came', async () => {
  const [vigil, source] = [await idle(), oldVersion()];
  await Promise.all([bringIn(vigil, source), bringIn(vigil, source)]);
  const edited = vigil.read('HEARTBEAT.md').replace('the queue', 'my queue');
  vigil.write('HEARTBEAT.md', edited);
  expect((await bringIn(vigil, source)).carried).toEqual([]);
  expect(vigil.read('HEARTBEAT.md')).toBe(edited);
  expect((await vigil.engine.call('jobs.list', {})).jobs).toHaveLength(4);
});

it("keeps the user's own settings, notes and schedules", async () => {
  const vigil = await idle({ every: '10m', checklist: '## Daily\n- Read the news', workspace: { 'TOOLS.md': 'Mine' } });
  await bringIn(vigil, oldVersion());
  expect(vigil.read('workspace/TOOLS.md')).toBe('Mine');
  const [daily, plain] = await checksOf(vigil);
  expect(daily.text).not.toContain('queue');
  expect(plain).toMatchObject({ id: 'checklist', everyMs: 600_000, text: expect.stringContaining('queue') });
});

it("reads a current version's database while OpenClaw has it open", async () => {
  const source = folderWith({ 'openclaw.json': {}, 'state/.keep': '', 'backups/heartbeat-migration/main-1.md': '- Out of date' });
  const database = new Database(path.join(source, 'state/openclaw.sqlite'));
  onTestFinished(() => void database.close());
  database.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE cron_jobs (store_key, job_id, job_json, sort_order);
    CREATE TABLE cron_job_scratch (store_key, job_id, content);
    INSERT INTO cron_job_scratch VALUES ('s', '0', '- Watch the kiln')`);
  const hourly = { kind: 'every', everyMs: 3_600_000 };
  [
    { declarationKey: 'heartbeat:main', schedule: hourly, payload: { kind: 'heartbeat' } },
    {
      declarationKey: 'heartbeat-task:main:1',
      name: 'glaze',
      schedule: hourly,
      payload: { kind: 'systemEvent', text: 'Is the glaze dry?' },
    },
    { declarationKey: 'memory-core:tidy', name: 'tidy', schedule: hourly, payload: prompt('Tidy') },
    { name: 'orders', schedule: hourly, payload: prompt('List the orders'), delivery: { mode: 'announce', channel: 'last' } },
  ].forEach((job, index) => database.prepare("INSERT INTO cron_jobs VALUES ('s', ?, ?, ?)").run(String(index), JSON.stringify(job), index));
  const [vigil, files] = [await idle(), fs.readdirSync(path.join(source, 'state'))];

  await bringIn(vigil, source);
  expect(await checksOf(vigil)).toMatchObject([
    { text: '- Watch the kiln', everyMs: 3_600_000 },
    { id: 'glaze', everyMs: 3_600_000 },
  ]);
  expect(Object.keys(await jobsOf(vigil))).toEqual(['orders']);
  expect((await bringIn(vigil, source)).carried).toEqual([]);
  expect(fs.readdirSync(path.join(source, 'state'))).toEqual(files);
});

it('takes the archived checklist, and the jobs file of a version whose database holds no jobs', async () => {
  const vigil = await idle();
  const jobs = [{ name: 'tea', schedule: '0 16 * * *', message: 'Tea' }];
  await bringIn(
    vigil,
    folderWith({ 'state/openclaw.sqlite': '', 'cron/jobs.json': jobs, 'backups/heartbeat-migration/main-1.md': '- Archived' }),
  );
  expect(await checksOf(vigil)).toMatchObject([{ text: '- Archived' }]);
  expect(Object.keys(await jobsOf(vigil))).toEqual(['tea']);
});

const withJob = (name, message, more = {}) => folderWith({ 'jobs.json': [{ id: '1', name, schedule: '0 7 * * *', message, ...more }] });

it('imports a second folder whose job has the same id, but neither a copy of the first nor the first after a change', async () => {
  const [vigil, first] = [await idle(), withJob('brief', 'The news')];
  await bringIn(vigil, first);
  expect((await bringIn(vigil, withJob('brief', 'The tides'))).carried).toHaveLength(1);
  expect((await bringIn(vigil, withJob('brief', 'The news'))).carried).toEqual([]);
  fs.cpSync(withJob('renamed', 'Other words'), first, { recursive: true });
  expect((await bringIn(vigil, first)).carried).toEqual([]);
});

it('knows a job that the first release imported by its id alone', async () => {
  const vigil = await idle();
  await bringIn(vigil, withJob('brief', 'The news'));
  await vigil.engine.stop();
  const database = new Database(path.join(vigil.home, 'vigil.db'));
  database.exec(`UPDATE jobs SET import_key = 'openclaw:1'`).close();
  await vigil.open();
  expect((await bringIn(vigil, withJob('brief', 'The news, edited'))).alreadyHere).toEqual(['Job "brief"']);
  expect((await bringIn(vigil, withJob('tides', 'The tides'))).carried).toHaveLength(1);
});

it.each([{ Enabled: false }, { 'enabled ': 'No' }, { enabeld: false }, { disabled: true }, { enabled: 'falso' }])(
  'a job with %j arrives switched off, and the report names the key',
  async (written) => {
    const vigil = await idle();
    const { notCarried } = await bringIn(vigil, withJob('brief', 'The news', written));
    expect((await jobsOf(vigil)).brief.enabled).toBe(false);
    expect(notCarried).toEqual([expect.stringContaining(`"${Object.keys(written)}"`)]);
  },
);

it('names a misspelt kind of job as that', async () => {
  const { notCarried } = await bringIn(await idle(), withJob('brief', 'The news', { payload: { kind: 'agentTrun' } }));
  expect(notCarried).toEqual([expect.stringContaining('payload.kind')]);
});

it('reads jobs as PowerShell writes them, line breaks and all', async () => {
  const [vigil, file] = [await idle(), path.join(scratchFolder(), 'jobs.json')];
  const text = 'Revisa C:\\temp mañana. Plan B:\nthen\ttell me';
  fs.writeFileSync(
    file,
    `\uFEFF${JSON.stringify([{ Name: 'año', Schedule: { Expr: '0 7 * * *' }, Payload: { Message: text } }])}`,
    'utf16le',
  );
  await bringIn(vigil, file);
  expect((await jobsOf(vigil)).año).toMatchObject({ text, enabled: true });
});

it.each([
  [{ 'other.txt': '' }, '.', /not OpenClaw's folder/],
  [{ 'state/openclaw.sqlite': 'damaged', 'cron/jobs.json': [] }, '.', /openclaw.sqlite cannot be read.*cron list --all --json/],
  [{ 'jobs.json': '[{ "message": "Read C:\\temp" }]' }, 'jobs.json', /line 1: A backslash/],
  [{}, 'missing', /does not exist/],
  [{ 'jobs.json': '{ "jobs": [\n{ "id" }' }, 'jobs.json', /jobs\.json, line 2/],
  [{ 'package.json': { name: 'x' } }, 'package.json', /neither/],
])('refuses %j', async (files, name, message) => {
  await expect(bringIn(await idle(), path.join(folderWith(files), name))).rejects.toThrow(message);
});

it('carries whether a job leaves the notes out, and whether it is removed after its run', async () => {
  const job = (name, set) => ({
    name,
    schedule: { at: '2040-01-01T09:00Z' },
    deleteAfterRun: set,
    payload: prompt('Look', { lightContext: set }),
  });
  const vigil = await idle();
  await bringIn(vigil, folderWith({ 'cron/jobs.json': { jobs: [job('set', true), job('unset', undefined)] } }));
  expect(await jobsOf(vigil)).toMatchObject({
    set: { lightContext: true, deleteAfterRun: true },
    unset: { lightContext: false, deleteAfterRun: false },
  });
});

it('refuses megabytes of brackets by their depth, and counts none in a text or a comment', async () => {
  const vigil = await idle();
  const brackets = '['.repeat(100);
  const job = { name: brackets, schedule: { kind: 'every', everyMs: 60_000 }, payload: prompt(`"${brackets}`) };
  const folder = folderWith({ 'deep/jobs.json': '['.repeat(2_000_000), 'jobs.json': `// ${brackets}\n${JSON.stringify({ jobs: [job] })}` });
  await expect(bringIn(vigil, path.join(folder, 'deep/jobs.json'))).rejects.toThrow('more than 32 deep');
  await bringIn(vigil, path.join(folder, 'jobs.json'));
  expect(Object.keys(await jobsOf(vigil))).toEqual([brackets]);
});
