import type { ReactNode } from 'react';
import { ForecastView } from '../cost/ForecastView.tsx';
import { call } from '../bridge/call.ts';
import { useWords } from '../bridge/status.ts';
import type { Settings } from '../bridge/types.ts';
import { useQuery } from '../bridge/useQuery.ts';
import { Button } from '../ui/Button.tsx';
import { Select, SwitchField } from '../ui/fields.tsx';
import { typedDuration } from '../ui/format.ts';
import { Section } from '../ui/Page.tsx';
import { TargetSelect } from '../ui/TargetSelect.tsx';
import { attempt } from '../ui/toasts.tsx';
import { ZoneField } from '../ui/ZoneField.tsx';
import { setSetting } from './edits.ts';
import { hoursOf, saveHours, usualHours } from './hours.ts';
import { SettingField } from './SettingField.tsx';
import { words } from './words.ts';

const saveHeartbeat = (key: string, value: string | boolean): Promise<void> => attempt(setSetting(['heartbeat', key], value));

export function GeneralTab({ settings }: { settings: Settings }): ReactNode {
  const t = useWords(words);
  const { heartbeat } = settings.values;
  const hours = heartbeat.activeHours && hoursOf(heartbeat.activeHours);

  return (
    <>
      <Section title={t('heartbeat')}>
        <div className="card rows">
          <SettingField
            label={t('every')}
            hint={t('everyHint')}
            value={typedDuration(heartbeat.everyMs)}
            save={(every) => setSetting(['heartbeat', 'every'], every || null)}
          />
          <SwitchField
            label={t('limitHours')}
            hint={t('limitHoursHint')}
            checked={hours !== null}
            onChange={(on) => attempt(saveHours(on ? usualHours : null))}
          />
          {hours && (
            <div className="columns">
              <SettingField label={t('from')} type="time" value={hours.start} save={(start) => saveHours({ ...hours, start })} />
              <SettingField label={t('until')} type="time" value={hours.end} save={(end) => saveHours({ ...hours, end })} />
              <SettingField
                label={t('zone')}
                as={ZoneField}
                value={hours.timezone}
                save={(timezone) => saveHours({ ...hours, timezone })}
              />
            </div>
          )}
          <TargetSelect
            label={t('target')}
            hint={t('targetHint')}
            value={heartbeat.target}
            onChange={(target) => saveHeartbeat('target', target)}
          />
        </div>
        <ForecastView />
      </Section>
      <Section title={t('app')}>
        <div className="card rows">
          <LanguageSelect settings={settings} />
          <LoginSwitch />
          <div className="row">
            <span className="grow field-label">{t('notifications')}</span>
            <Button onClick={() => attempt(call('notification.test', {}), { text: t('testSent') })}>{t('sendTest')}</Button>
          </div>
        </div>
      </Section>
      <Section title={t('context')}>
        <div className="card rows">
          <SwitchField
            label={t('notes')}
            hint={t('costsMore')}
            checked={!heartbeat.lightContext}
            onChange={(on) => saveHeartbeat('lightContext', !on)}
          />
          <SwitchField
            label={t('conversation')}
            hint={t('costsMore')}
            checked={!heartbeat.isolatedSession}
            onChange={(on) => saveHeartbeat('isolatedSession', !on)}
          />
        </div>
      </Section>
    </>
  );
}

export function LoginSwitch(): ReactNode {
  const t = useWords(words);
  const { data, retry } = useQuery('loginItem', {}, { live: false });
  if (!data?.available) return null;
  return (
    <SwitchField
      label={t('login')}
      hint={t('loginHint')}
      checked={data.enabled}
      onChange={(enabled) => attempt(call('loginItem', { enabled })).then(retry)}
    />
  );
}

export function LanguageSelect({ settings }: { settings: Settings }): ReactNode {
  const t = useWords(words);
  return (
    <Select
      label={t('language')}
      value={settings.values.language}
      options={[
        ['auto', t('auto')],
        ['en', 'English'],
        ['es', 'Español'],
        ['ko', '한국어'],
      ]}
      onChange={(language) => attempt(setSetting(['language'], language))}
    />
  );
}
