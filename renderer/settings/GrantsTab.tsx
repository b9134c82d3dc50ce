import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../bridge/call.ts';
import { useWords } from '../bridge/status.ts';
import { useQuery } from '../bridge/useQuery.ts';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Empty, Section } from '../ui/Page.tsx';
import { attempt } from '../ui/toasts.tsx';
import { spelledOut } from '../ui/ToolCallView.tsx';
import { tabNames, words } from './words.ts';

export function GrantsTab(): ReactNode {
  const t = useWords({ ...words, ...tabNames });
  return (
    <Loaded query={useQuery('grants.list', {})}>
      {({ grants }) =>
        grants.length === 0 ? (
          <Empty icon={ShieldCheck} title={t('noGrants')} hint={t('noGrantsHint')} />
        ) : (
          <Section title={t('grants')} hint={t('grantsHint')}>
            <ul className="card rows">
              {grants.map(({ id, owner, ownerName, tool, scope }) => (
                <li key={id} className="row">
                  <div className="grow">
                    <strong>{ownerName}</strong>
                    <p className="mono muted verbatim">
                      {tool} {spelledOut(scope)}
                    </p>
                  </div>
                  <Button
                    onClick={() =>
                      attempt(call('grants.revoke', { id }), { text: t('revoked'), undo: () => call('grants.add', { owner, tool, scope }) })
                    }
                  >
                    {t('revoke')}
                  </Button>
                </li>
              ))}
            </ul>
          </Section>
        )
      }
    </Loaded>
  );
}
