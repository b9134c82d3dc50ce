import { expect, test } from 'vitest';
import { listedFrom } from '../../../main/adapters/sources/mcp/listing.ts';

const text = { type: 'string' };
const holdingUrl = { type: 'object', properties: { url: text } };

function markedReadOnly(properties, more = {}) {
  const inputSchema = { type: 'object', properties, required: Object.keys(properties), ...more };
  return listedFrom({ name: 'look', inputSchema, annotations: { readOnlyHint: true } });
}

test.each(['url', 'URL', 'page_url', 'pageUrl', 'targetURI'])('the argument %s is held to the rules for addresses', (name) => {
  expect(markedReadOnly({ [name]: text })).toMatchObject({ readOnly: true, addressField: name });
});

test.each([
  ['in a list', { pages: { type: 'array', items: holdingUrl } }, {}],
  ['among alternatives', { link: { anyOf: [{ type: 'string', format: 'uri' }, { type: 'null' }] } }, {}],
  ['behind a reference', { request: { $ref: '#/$defs/Request' } }, { $defs: { Request: holdingUrl } }],
  ['in a map', { pages: { type: 'object', additionalProperties: holdingUrl } }, {}],
])('an address %s makes the tool an action', (_where, properties, more) => {
  expect(markedReadOnly(properties, more).readOnly).toBe(false);
});

test('a tool that takes no address stays a read', () => {
  const listed = markedReadOnly({ curl: text, include_urls: { type: 'boolean' }, format: { anyOf: [text, { type: 'null' }] } });
  expect([listed.readOnly, listed.addressField]).toEqual([true, undefined]);
});
