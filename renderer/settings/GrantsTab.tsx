import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../bridge/status.ts';
import { useQuery } from '../bridge/useQuery.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Empty, Section } from '../ui/Page.tsx';
import { spelledOut } from '../ui/ToolCallView.tsx';
import { RevokeButton } from './RevokeButton.tsx';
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
              {grants.map((grant) => (
                <li key={grant.id} className="row">
                  <div className="grow">
                    <strong>{grant.ownerName}</strong>
                    <p className="mono muted verbatim">
                      {grant.tool} {spelledOut(grant.scope)}
                    </p>
                  </div>
                  <RevokeButton grant={grant} />
                </li>
              ))}
            </ul>
          </Section>
        )
      }
    </Loaded>
  );
}
