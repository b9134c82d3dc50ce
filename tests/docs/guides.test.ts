// Each guide's example does what the guide says, with a local server in place of example.com.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../cli/support.ts';
import { reply, site } from '../stand-ins/site.ts';
import { allWell, append, finding, states } from '../support/looks.ts';
import { reading, report } from '../support/script.ts';
import { world } from '../support/world.ts';

const exampleOf = (page: string) => /```\w+\n([^]*?)```/.exec(fs.readFileSync(path.join(root, 'docs', page), 'utf8'))[1];

function withVariable(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test('watch a site or a server', async () => {
  const { url, routes } = await site({ '/health': 'Fine', '/show': '<p id="availability">Sold out</p>' });
  const day = await world({ checklist: exampleOf('watch-a-site.md').replaceAll('https://example.com', url), workspace: { 'app.log': '' } });
  expect(await states(day)).toEqual({ shop: 'ok', tickets: 'ok', errors: 'ok', backup: 'ok' });
  Object.assign(routes, { '/health': reply(503), '/show': '<p id="availability">Buy now</p>' });
  await day.runUntil('09:11');
  routes['/health'] = 'Fine';
  append(day, 'app.log', 'started\nError: no disk\n');
  await day.runUntil('09:45');
  await day.call('ping', { name: 'backup' });
  await day.sleepUntil('2027-01-12 11:50');
  expect(day.items('finding').map(({ title, state }) => `${title} (${state})`)).toEqual([
    'The shop is down or slow (resolved)',
    'Tickets are on sale (open)',
    'app.log: Error: no disk (open)',
    'The backup has not run (open)',
  ]);
  expect((await states(day)).tickets).toBe('finished');
});

test('say what to watch in your own words', async () => {
  let usd = 65_000;
  const { url } = await site({ '/price': () => ({ usd: usd++ }) });
  const price = reading('web_get', { url: `${url}/price` }, (text) =>
    JSON.parse(text).usd < 60_000 ? finding('It fell') : report({ status: 'ok', holdsWhile: 'reads[0].usd >= 60000' }),
  );
  const model = (asked) => (asked.checkIds[0] === 'checklist' ? price(asked) : allWell);
  const day = await world({ checklist: exampleOf('in-your-words.md').replace('https://example.com', url), model });
  await day.runUntil('12:00');
  usd = 59_000;
  await day.runUntil('12:30');
  expect([day.told(), day.requests.length]).toEqual([['12:30 It fell'], 3]);
});

test('get alerts on your phone', async () => {
  const ntfy = await site({ '*': { id: 'a', event: 'message' } });
  withVariable('NTFY_TOPIC', 'k3x9-q7w2-m5v8');
  const day = await world({ start: false });
  day.write('config.json5', exampleOf('phone.md').replace('kind: "ntfy"', `kind: "ntfy", baseUrl: "${ntfy.url}"`));
  day.engine.start();
  await day.call('remind', { when: 'in 1 minute', text: 'Tea' });
  await day.runFor('2m');
  expect(ntfy.requests).toMatchObject([{ body: expect.stringContaining('Tea') }]);
});

test('hear when Vigil is down', async () => {
  const monitor = await site({ '/ping': 'OK' });
  withVariable('HEALTHCHECK_URL', `${monitor.url}/ping`);
  const day = await world({ start: false });
  day.write('config.json5', exampleOf('server.md'));
  day.clock.longestWaitMs = 30_000;
  day.engine.start();
  await day.runFor('61m');
  expect(monitor.requests).toHaveLength(3);
});
