import { describe, expect, test } from 'vitest';
import { seemsOffline } from '../../../main/adapters/sources/web/watch.ts';
import { rss } from '../../stand-ins/feeds.ts';
import { reply, site } from '../../stand-ins/site.ts';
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

async function watch(answer) {
  return connect().watch({ kind: 'url', url: (await site({ '/': answer })).url });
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
    expect(await call('web_get', args)).toEqual(await call('web_get', args));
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

  test('a change past the part that is kept still shows', async () => {
    const [one, two] = await Promise.all(['1', '2'].map((end) => watch('word '.repeat(50_000) + end)));
    expect(one.text.length).toBeLessThan(201_000);
    expect(one.text).not.toBe(two.text);
  });

  test('an error page gives its status and no text', async () => {
    const { fields, fault } = await watch(reply(502, 'Bad gateway'));
    expect([fields, fault]).toEqual([{ status: 502, httpStatus: 502 }, expect.stringContaining('502')]);
    expect((await watch(reply(503, { status: 'error', healthy: false }))).fields).toMatchObject({ status: 503, healthy: false });
  });

  test('a site that refuses or hangs up has status 0', async () => {
    const server = await site({ '/': (_request, response) => void response.destroy() });
    const read = () => connect().watch({ kind: 'url', url: server.url });
    expect(await read()).toMatchObject({ unreachable: true, fields: { status: 0 } });
    await server.stop();
    expect(await read()).toMatchObject({ unreachable: true, fields: { status: 0 }, text: expect.stringContaining('refused') });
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
