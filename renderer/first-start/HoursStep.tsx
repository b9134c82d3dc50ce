import { type ReactNode, useState } from 'react';
import { useWords } from '../bridge/status.ts';
import type { Settings } from '../bridge/types.ts';
import { useAction } from '../bridge/useAction.ts';
import { useQuery } from '../bridge/useQuery.ts';
import { LanguageSelect, LoginSwitch } from '../settings/GeneralTab.tsx';
import { type Hours, hoursOf, saveHours, usualHours } from '../settings/hours.ts';
import { ImportForm, importWords } from '../settings/ImportForm.tsx';
import { words as settingsWords } from '../settings/words.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { SwitchField, TextField } from '../ui/fields.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Step } from './Step.tsx';
import { words } from './words.ts';

export function HoursStep({ settings, chosenBefore, onNext }: { settings: Settings; chosenBefore: boolean; onNext(): void }): ReactNode {
  const t = useWords({ ...settingsWords, ...importWords, ...words });
  const [importing, setImporting] = useState(false);
  const [edited, setHours] = useState<Hours | null>();
  const { activeHours } = settings.values.heartbeat;
  const saved = activeHours ? hoursOf(activeHours) : chosenBefore ? null : usualHours;
  const hours = edited === undefined ? saved : edited;
  const next = useAction(() => saveHours(hours).then(onNext));
  const openClaw = useQuery('import.find', {}, { live: false }).data?.path;

  return (
    <Step
      step={1}
      title={t('hoursTitle')}
      hint={t('hoursHint')}
      note={<ErrorNotice message={next.error} />}
      buttons={
        <Button look="primary" busy={next.busy} onClick={() => next.run()}>
          {t('next')}
        </Button>
      }
    >
      {openClaw && <Notice actions={<Button onClick={() => setImporting(true)}>{t('importTitle')}</Button>}>{t('foundOpenClaw')}</Notice>}
      <div className="card rows">
        <SwitchField
          label={t('limitHours')}
          hint={t('limitHoursHint')}
          checked={hours !== null}
          onChange={(on) => setHours(on ? usualHours : null)}
        />
        {hours && (
          <div className="columns">
            <TextField label={t('from')} type="time" value={hours.start} onChange={(start) => setHours({ ...hours, start })} />
            <TextField label={t('until')} type="time" value={hours.end} onChange={(end) => setHours({ ...hours, end })} />
          </div>
        )}
      </div>
      <div className="card rows">
        <LoginSwitch />
        <LanguageSelect settings={settings} />
      </div>
      {importing && (
        <Dialog title={t('importTitle')} onClose={() => setImporting(false)}>
          <p className="muted">{t('importHint')}</p>
          <ImportForm />
        </Dialog>
      )}
    </Step>
  );
}
