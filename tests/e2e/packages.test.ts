import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { root } from '../../scripts/project.js';
import { desktopWith, expectStarterBeat, freshClone, installTimeoutMs, run, shellEnv } from './support.ts';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'vigil-packages-'));
const built = (pattern) => fs.globSync(path.join(scratch, pattern))[0];
afterAll(() => fs.rmSync(scratch, { recursive: true }));

/** Runs a beat with nothing else running, then starts the tray by `start` and opens its window. */
async function expectWorking(desktop, env, start, { opensWindow = false } = {}) {
  const vigil = (...args) => run('vigil', args, { env, cwd: os.tmpdir() });
  await expectStarterBeat(vigil);
  // With settings it is no first start, which opens the window in any case.
  fs.writeFileSync(path.join(JSON.parse(await vigil('status', '--json')).home, 'config.json5'), '{ language: "en" }');
  start();
  const showsWindow = () => expect.poll(() => desktop.session.run('xdotool', 'search', '--onlyvisible', '--name', '^Vigil$')).toBeTruthy();
  if (opensWindow) await showsWindow();
  await desktop.tray.choose('Settings');
  await showsWindow();
  expect(JSON.parse(await vigil('quit', '--json'))).toEqual({ stopped: true });
}

async function expectWorkingFromLauncher(desktop, prefix) {
  const launcher = path.join(prefix, 'share/applications/vigil.desktop');
  expect(await run('desktop-file-validate', [launcher])).toBe('');
  expect(fs.existsSync(path.join(prefix, 'share/icons/hicolor/256x256/apps/vigil.png'))).toBe(true);
  const env = { ...desktop.session.env, PATH: `${prefix}/bin:/usr/bin:/bin` };
  await expectWorking(desktop, env, () => desktop.openLauncher(launcher, env), { opensWindow: true });
}

describe('npm run dist', { timeout: installTimeoutMs }, () => {
  beforeAll(() => run('npm', ['run', 'dist', '--', scratch], { cwd: root }), installTimeoutMs);

  test('ships only what runs, with the licences', async () => {
    const resources = built('linux*-unpacked/resources');
    const files = fs.readdirSync(path.join(resources, 'app.asar'), { recursive: true });
    expect(files.filter((file) => !file.includes('/')).sort()).toEqual(['assets', 'dist', 'node_modules', 'package.json']);
    expect(files.filter((file) => /\.(ts|tsx|map|c|cpp|h)$/.test(file))).toEqual([]);
    expect(files.filter((file) => file.endsWith('.node'))).toEqual([`node_modules/better-sqlite3/prebuilds/linux-${process.arch}.node`]);
    expect(fs.readFileSync(path.join(resources, 'THIRD-PARTY-LICENSES.txt'), 'utf8')).toMatch(/^luxon \S+ \(MIT\)\n\nCopyright/m);
  });

  test('the .deb installs a command and a launcher entry that work', async () => {
    const desktop = await desktopWith({ tray: true });
    const system = path.join(desktop.session.folder, 'system-root');
    fs.mkdirSync(path.join(system, 'var/lib/dpkg'), { recursive: true });
    // The real system can meet what it depends on. The empty one that it is installed into has no record of that.
    await run('apt-get', ['install', '--simulate', built('*.deb')]);
    await run('dpkg', [`--root=${system}`, '--log=/dev/null', '--force-depends,not-root,bad-path', '--install', built('*.deb')]);

    await expectWorkingFromLauncher(desktop, path.join(system, 'usr'));
  });

  test('so does the .tar.gz, which also removes itself', async () => {
    const desktop = await desktopWith({ tray: true });
    const PREFIX = path.join(desktop.session.folder, 'my programs');
    await run('tar', ['-xzf', built('*.tar.gz'), '-C', scratch]);
    const installer = built('vigil-*/install.sh');
    await run(installer, [], { env: { ...desktop.session.env, PREFIX } });
    fs.rmSync(path.dirname(installer), { recursive: true });

    await expectWorkingFromLauncher(desktop, PREFIX);
    await run(path.join(PREFIX, 'lib/vigil/install.sh'), ['--remove'], { env: { ...desktop.session.env, PREFIX } });
    expect(fs.readdirSync(PREFIX, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory())).toEqual([]);
  });
});

describe('npm install --global', { timeout: installTimeoutMs }, () => {
  const sources = {
    'the packed tarball': () => run('npm', ['pack', '--pack-destination', scratch], { cwd: root }).then(() => built('*.tgz')),
    'a git URL': async () => `git+file://${await freshClone(path.join(scratch, 'repository'))}`,
  };

  test.for(Object.keys(sources))('of %s gives a working command', async (source) => {
    const desktop = await desktopWith({ tray: true });
    const prefix = path.join(desktop.session.folder, 'npm');
    // An Electron inside the checkout is not found from elsewhere, and would be downloaded again.
    const env = {
      ...shellEnv(desktop),
      PATH: `${prefix}/bin:${process.env.PATH}`,
      ELECTRON_OVERRIDE_DIST_PATH: path.dirname(process.execPath),
    };
    await run('npm', ['install', '--global', '--prefix', prefix, await sources[source]()], { env, cwd: scratch });

    await expectWorking(desktop, env, () => desktop.session.start('vigil', ['app'], { env }));
  });
});
