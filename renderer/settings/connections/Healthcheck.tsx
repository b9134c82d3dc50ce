import { type ReactNode, useState } from 'react';
import { call } from '../../bridge/call.ts';
import { useWords } from '../../bridge/status.ts';
import type { Settings } from '../../bridge/types.ts';
import { useAction } from '../../bridge/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { Section } from '../../ui/Page.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { common } from '../../ui/words.ts';
import { joinEdits, secretEdit } from '../edits.ts';
import { NoKeyringNotice, SecretField } from '../SecretField.tsx';
import { TestResult } from '../TestResult.tsx';
import { words } from './words.ts';

export function Healthcheck({ settings }: { settings: Settings }): ReactNode {
  const t = useWords({ ...words, ...common });
  const [typed, setTyped] = useState('');
  const { healthcheck } = settings.values;
  const secret = { id: 'healthcheck.url', path: ['healthcheck', 'url'], variable: healthcheck?.urlEnv };
  const test = useAction(async () => {
    if (typed)
      await call(
        'settings.set',
        joinEdits([healthcheck ? {} : { changes: [{ path: ['healthcheck'], value: {} }] }, secretEdit(settings, secret, typed)]),
      );
    setTyped('');
    return call('connection.test', { area: 'healthcheck', name: 'healthcheck' });
  });
  const remove = (): Promise<void> =>
    attempt(call('settings.set', { changes: [{ path: ['healthcheck'], value: null }], secrets: { [secret.id]: null } }).then(test.reset));

  return (
    <Section title={t('healthcheck')} hint={t('healthcheckHint')}>
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          test.run();
        }}
      >
        <NoKeyringNotice settings={settings} />
        <div className="field-and-button">
          <SecretField
            label={t('pingAddress')}
            required
            placeholder="https://hc-ping.com/…"
            settings={settings}
            secret={secret}
            value={typed}
            onChange={setTyped}
          />
          <div className="cluster">
            <Button type="submit" busy={test.busy}>
              {t(healthcheck && !typed ? 'test' : 'save')}
            </Button>
            {healthcheck && <Button onClick={remove}>{t('remove')}</Button>}
          </div>
        </div>
        <TestResult test={test} />
      </form>
    </Section>
  );
}
