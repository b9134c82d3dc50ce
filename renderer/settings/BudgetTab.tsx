import type { ReactNode } from 'react';
import { ForecastView } from '../cost/ForecastView.tsx';
import { useWords } from '../bridge/status.ts';
import type { Settings } from '../bridge/types.ts';
import { Section } from '../ui/Page.tsx';
import { setSetting } from './edits.ts';
import { SettingField } from './SettingField.tsx';
import { budgetNames, tabNames, words } from './words.ts';

export const budgets = Object.keys(budgetNames) as (keyof typeof budgetNames)[];

export function BudgetTab({ settings }: { settings: Settings }): ReactNode {
  const t = useWords({ ...words, ...tabNames, ...budgetNames });
  return (
    <Section title={t('budget')} hint={t('budgetHint')}>
      <div className="card rows">
        {budgets.map((key) => (
          <SettingField
            key={key}
            label={t(key)}
            type="number"
            min={0}
            step="any"
            placeholder={key.startsWith('monthly') ? t('noLimit') : undefined}
            value={String(settings.values.budget[key] ?? '')}
            save={(amount) => setSetting(['budget', key], amount ? Number(amount) : null)}
          />
        ))}
      </div>
      <ForecastView />
    </Section>
  );
}
