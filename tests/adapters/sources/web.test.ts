import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { seemsOffline } from '../../../main/adapters/sources/hosts/offline.ts';
import { onlyNumberIn } from '../../../main/adapters/sources/narrow/number.ts';
import { rss } from '../../stand-ins/feeds.ts';
import { redirect, reply, site } from '../../stand-ins/site.ts';
import { failureOf } from '../failure-of.ts';
import { connect } from './connect.ts';

const page = `<!doctype html><html><head><title>Shop</title><style>p { color: red }</style><script>var token = ${Math.random()}</script></head><body>
  <nav><a href="/about">About</a></nav><h1>Caf&eacute; grinder</h1><p>See <a href="../deals?a=1&amp;b=2">the deals</a> <a href="#top">above</a></p>
  <table><tr><td>Small</td><td>19</td></tr><tr><td>Large</td><td>29</td></tr></table><footer>All systems working</footer></body></html>`;

async function get(answer, args = {}) {
  const { url } = await site({ '/shop/item': answer });
  const result = await connect().call('web_get', { url: `${url}/shop/item`, ...args });
  return result.text.replaceAll(url, 'SITE');
}

async function watch(answer, options = {}, context = {}) {
  return connect().watch({ kind: 'url', url: (await site({ '/': answer })).url, ...options }, context);
}

describe('web_get', () => {
  test('gives the words of a page with its links in full, and no menus or scripts', async () => {
    expect(await get(page)).toBe(
      'Shop\nCafé grinder\nSee the deals <SITE/deals?a=1&b=2> above\nSmall | 19 |\nLarge | 29 |\nAll systems working',
    );
  });

  test('gives JSON without indentation, every digit kept', async () => {
    expect(await get('{\n  "id": 12345678901234567891,\n  "note": "<b>"\n}')).toBe('{"id": 12345678901234567891,"note": "<b>"}');
  });

  test('gives the entries of a feed, newest first, whatever type it is served as', async () => {
    expect(await get(rss([1, 2]).body)).toBe(
      '- Post 2 (2027-01-02T00:00Z)\nhttps://example.com/2\nAbout 2\n- Post 1 (2027-01-01T00:00Z)\nhttps://example.com/1\nAbout 1',
    );
  });

  test('says when it cut, and can read on', async () => {
    const long = reply(200, `${'a'.repeat(10_000)}the end`, { 'content-type': 'text/plain' });
    expect(await get(long)).toMatch(/a\n\[cut: page 1 of 2/);
    expect(await get(long, { page: 2 })).toMatch(/^the end\n/);
  });

  test('any page comes with the whole text, and JSON with its fields', async () => {
    const json = { pad: 'a'.repeat(25_000), bitcoin: { usd: 61_000 } };
    const { url } = await site({ '/': json });
    expect(await connect().call('web_get', { url, page: 2 })).toMatchObject({
      whole: JSON.stringify(json),
      fields: { status: 200, bitcoin: { usd: 61_000 } },
    });
  });

  test('what lies past 5 MiB is a gap', async () => {
    const { url } = await site({ '/': reply(200, 'line\n'.repeat(1_200_000), { 'content-type': 'text/plain' }) });
    expect((await connect().call('web_get', { url })).gaps).toEqual([
      { reason: expect.stringMatching(/larger than 5 MiB.*smaller address/) },
    ]);
  });

  test('an error status and a picture are failures', async () => {
    const failure = await failureOf(get(reply(503, 'All is well', { 'retry-after': '9' })));
    expect([failure.message, failure.traits]).toEqual([
      expect.stringMatching(/answered 503 Service Unavailable\.$/),
      expect.objectContaining({ transient: true, retryAfterMs: 9000 }),
    ]);
    expect((await failureOf(get(reply(200, 'GIF89a', { 'content-type': 'image/gif' })))).message).toMatch(/not text/);
  });

  test('a date to come back counts from the server’s clock', async () => {
    const headers = { date: 'Mon, 11 Jan 2027 14:00:00 GMT', 'retry-after': 'Mon, 11 Jan 2027 14:05:00 GMT' };
    expect((await failureOf(get(reply(429, '', headers)))).traits.retryAfterMs).toBe(300_000);
  });

  test('asks whether a page has changed, and a kept page hides neither an outage nor the address check', async () => {
    const server = await site({
      '/': ({ headers }) => (headers['if-none-match'] === '"v1"' ? reply(304) : reply(200, 'Hello', { etag: '"v1"' })),
    });
    const { call } = connect();
    const args = { url: server.url };
    expect([(await call('web_get', args)).text, (await call('web_get', args)).text]).toEqual(['Hello', 'Hello']);
    expect(server.requests.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"v1"']);
    expect((await failureOf(call('web_get', args, { allowPrivateAddress: false }))).message).toMatch(/private address/);
    await server.stop();
    expect((await failureOf(call('web_get', args))).traits.transient).toBe(true);
  });
});

describe('watching an address', () => {
  test('JSON gives its fields, and its own status wins', async () => {
    expect((await watch({ bitcoin: { usd: 59_000 } })).fields).toMatchObject({ bitcoin: { usd: 59_000 }, status: 200 });
    expect((await watch({ status: 'degraded' })).fields).toMatchObject({ status: 'degraded', httpStatus: 200 });
    expect((await watch([{ tag: 'v2' }, { tag: 'v1' }])).fields).toMatchObject({ count: 2, items: [{ tag: 'v2' }, { tag: 'v1' }] });
  });

  test('JSON is compared one value a line, whatever its spacing, with every digit', async () => {
    expect((await watch('{ "id": 12345678901234567891,\r\n "note": "a, \\"b, c" }')).text).toBe(
      '{\n"id":12345678901234567891,\n"note":"a, \\"b, c"}',
    );
  });

  test('text after many unclosed tags is still read, and endless nesting is refused', async () => {
    expect((await watch(`${'<font>line<br>'.repeat(900)}Sold out`)).fields.text).toMatch(/\nSold out$/);
    expect((await failureOf(watch('<div>'.repeat(500_000)))).message).toMatch(/nests more than 1024/);
  });

  test('a page gives its status and all its words', async () => {
    expect((await watch(page)).fields).toMatchObject({ status: 200, text: expect.stringMatching(/grinder[^]*All systems working$/) });
  });

  test('a long page is given whole, beside its first page', async () => {
    const { text, whole } = await watch(`${'word '.repeat(50_000)}FATAL`);
    expect([text.length < 10_100, whole.length, whole.endsWith('FATAL')]).toEqual([true, 250_005, true]);
  });

  test('a condition on the status reads no more than it needs', async () => {
    const onStatus = { neededFields: ['status', 'ms'] };
    const endless = (_request, response) => void response.write('<p>It goes on');
    expect((await watch(endless, {}, onStatus)).fields).toEqual({ status: 200, httpStatus: 200, ms: expect.any(Number) });
    expect((await watch('{"status": "degraded"}', {}, onStatus)).fields.status).toBe('degraded');

    const large = `<p>${'a'.repeat(6_000_000)}`;
    expect(await watch(large, {}, onStatus)).not.toHaveProperty('gaps');
    const { fields, gaps } = await watch(large, {}, { neededFields: ['text'] });
    expect([fields.status, fields.text, gaps.length]).toEqual([200, undefined, 1]);
  });

  test('ms covers the wait for the answer', async () => {
    const slow = () => new Promise((resolve) => setTimeout(resolve, 60, 'Hello'));
    expect((await watch(slow)).fields.ms).toBeGreaterThanOrEqual(55);
  });

  test('an error page gives its status and no text', async () => {
    const { fields, fault } = await watch(reply(502, 'Bad gateway'));
    expect([fields, fault]).toEqual([{ status: 502, httpStatus: 502, ms: expect.any(Number) }, expect.stringContaining('502')]);
    expect((await watch(reply(503, { status: 'error', healthy: false }))).fields).toMatchObject({
      status: 'error',
      httpStatus: 503,
      healthy: false,
    });
  });

  test('a network that asks for a sign-in is not a site that is down', async () => {
    await expect(watch(reply(511, 'Accept our terms'))).rejects.toMatchObject({ message: expect.stringContaining('sign in') });
  });

  test('a site that refuses or hangs up has status 0', async () => {
    const server = await site({ '/': (_request, response) => void response.destroy() });
    const read = () => connect().watch({ kind: 'url', url: server.url });
    expect(await read()).toMatchObject({ unreachable: true, fields: { status: 0 } });
    await server.stop();
    expect(await read()).toMatchObject({ unreachable: true, fields: { status: 0, ms: 20_000 }, text: expect.stringContaining('refused') });
  });

  test('this computer being offline is told from a site being down', () => {
    const unplugged = { lo: [{ address: '127.0.0.1', internal: true }], utun0: [{ address: 'fe80::1', internal: false }] };
    const connected = { ...unplugged, en0: [{ address: '192.0.2.7', internal: false }] };
    expect(
      ['ENOTFOUND', 'ETIMEDOUT', 'ECONNREFUSED', 'EAI_AGAIN', 'ENETUNREACH'].map((code) => seemsOffline('example.com', code, connected)),
    ).toEqual([false, false, false, true, true]);
    expect([seemsOffline('example.com', 'ENOTFOUND', unplugged), seemsOffline('localhost', 'ECONNREFUSED', unplugged)]).toEqual([
      true,
      false,
    ]);
  });
});

describe('select, match and ignore', () => {
  const shop = `<meta itemprop="price" content="1299.5"><p>Visitors: 7</p>
    <div id="stock"><div>Sold out</div></div><a class="price" href="/item/55">$1,299.50</a><ul><li>S</li><li>M</li></ul>`;

  test.each([
    [{ select: 'div' }, { text: 'Sold out' }],
    [{ select: 'li' }, { text: 'S\nM' }],
    [{ select: '.price' }, { number: 1299.5 }],
    [{ select: 'meta[itemprop=price]' }, { number: 1299.5 }],
    [{ select: 'li', ignore: '^M' }, { text: 'S' }],
    [{ match: '(?i)visitors' }, { text: 'Visitors: 7', number: 7 }],
    [{ match: '/SOLD|^s$/i' }, { text: 'Sold out\nS' }],
    [{ match: 'nothing' }, { text: '' }],
  ])('%o', async (options, fields) => {
    expect((await watch(shop, options)).fields).toMatchObject(fields);
  });

  test.each([
    [shop, '#gone', /Nothing on the page .* matches "select: #gone"/],
    [shop, 'p:nope', /cannot be used/],
    [{ price: 5 }, 'p', /not HTML/],
  ])('a selector that finds nothing is a failure (%#)', async (answer, select, message) => {
    expect((await failureOf(watch(answer, { select }))).message).toMatch(message);
  });

  test('ignore hides a line of JSON from a change, and its fields stay', async () => {
    const { text, fields } = await watch({ at: 17, state: 'fine' }, { ignore: '"at"' });
    expect([text, fields.at]).toEqual(['{\n"state":"fine"}', 17]);
  });

  test('a pattern that would backtrack for ever ends', async () => {
    expect((await watch(`${'a'.repeat(5000)}!`, { match: '^(a+)+$' })).fields.text).toBe('');
  });

  test.each([
    ['1.299,00 €', 1299],
    ['1.299 €', 1299],
    ['1 299,95 kr', 1299.95],
    ['$3.499', 3.499],
    ['12,000원', 12_000],
    ['₹1,29,999', 129_999],
    ['0,125 l', 0.125],
    ['−3,5 °C', -3.5],
    ['-$20', -20],
    ['queue-7', 7],
    ['was 20, now 15', null],
    ['v1.2.3', null],
    ['none', null],
  ])('the number in %s is %s', (text, number) => {
    expect(onlyNumberIn(text)).toBe(number);
  });
});

describe('an http source', () => {
  const sent = ({ requests }) => requests.map(({ headers }) => [headers.authorization, headers['x-key']]);

  test('lends its secrets to each kind of read of its origin, whose result is then private', async () => {
    const api = await site({ '*': rss([1]) });
    const vigil = connect({ api: { kind: 'http', origin: api.url, token: 'abc', headers: { 'X-Key': 'def' } } });
    const url = `${api.url}/feed`;
    const results = await Promise.all([
      vigil.call('web_get', { url }),
      vigil.call('feed_new', { url }),
      vigil.watch({ kind: 'url', url }),
      vigil.watch({ kind: 'feed', url }),
    ]);
    expect(results.map(({ content }) => content)).toEqual(Array(4).fill('private'));
    expect(sent(api)).toEqual(Array(4).fill(['Bearer abc', 'def']));
  });

  test('and to no other, not even by a redirect', async () => {
    const other = await site({ '/': 'Hello' });
    const api = await site({ '/': redirect(other.url) });
    const vigil = connect({ api: { kind: 'http', origin: api.url, token: 'abc', headers: { 'X-Key': 'def' } } });
    expect(await vigil.call('web_get', { url: other.url })).not.toHaveProperty('content');
    expect((await failureOf(vigil.call('web_get', { url: api.url }))).message).toMatch(/private address/);
    expect(sent(other)).toEqual([[undefined, undefined]]);
  });

  test('a header may come from a variable, which is blanked if the site says it back', async () => {
    const api = await site({ '/': ({ headers }) => `Hello ${headers['x-key']}` });
    const vigil = connect({ api: { kind: 'http', origin: api.url, headers: { 'X-Key': '${SHOP_KEY}' } } });
    expect(await failureOf(vigil.test('api'))).toMatchObject({ message: expect.stringContaining('SHOP_KEY'), traits: { needsUser: true } });
    vi.stubEnv('SHOP_KEY', 'example-key');
    onTestFinished(() => vi.unstubAllEnvs());
    expect((await vigil.call('web_get', { url: api.url })).text).toBe('Hello [secret]');
  });

  test('an origin with a path is refused', () => {
    expect(() => connect({ api: { kind: 'http', origin: 'https://example.com/mine' } })).toThrow('with no path');
  });
});
