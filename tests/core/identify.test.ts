import { expect, test } from 'vitest';
import { itemKey } from '../../main/core/alerts/finding.ts';
import { identify } from '../../main/core/alerts/identify.ts';

const mail = (id, title) => ({ id, title, fields: { subject: title } });
const finding = (title, more = {}) => ({ key: 'mail', title, body: '', urgent: false, ...more });
const toldOf = (item, title) => ({ key: itemKey(item), title, body: '', event: true, firing: false });

function keysOf(findings, items, told = []) {
  const text = items.map(({ id, title }) => `[${id}] ${title}`).join('\n');
  const texts = { text, wholeText: text, addedText: text, firstSeenText: '' };
  const shown = { ...texts, items, newItems: items, changeId: 'c', changed: true, onlyNews: true, hasCause: true };
  return identify(findings, shown, told).map(({ key }) => key);
}

const [invoice, lunch, offer] = [mail('uid-1', 'Re: invoice 4812'), mail('uid-2', 'Lunch on Friday?'), mail('uid-3', 'Winter offers')];

test.each([[[lunch]], [[lunch, offer]]])(
  'a mail that is shown again after a failed look is known by the title it was told under',
  (rest) => {
    const title = 'Acme asks about invoice 4812';
    expect(keysOf([finding(title)], [invoice, ...rest], [toldOf(invoice, title)])).toEqual([itemKey(invoice)]);
  },
);

test.each([
  ['that fits a new mail as well', 'Acme asks about invoice 4812', mail('uid-4', 'Last call: invoice 4812')],
  ['that names nothing', 'Something urgent came', lunch],
])('a title %s is not taken for the mail that was told', (_, title, other) => {
  const keys = keysOf([finding(title)], [invoice, other], [toldOf(invoice, title)]);
  expect([keys.length, keys.includes(itemKey(invoice))]).toEqual([1, false]);
});

test('a finding that cites no mail is not about the one that another cites', () => {
  const keys = keysOf([finding('Pay Acme', { item: invoice.id }), finding('The server is down', { key: 'server' })], [invoice]);
  expect(keys).toEqual([itemKey(invoice), expect.stringMatching(/^server/)]);
});
