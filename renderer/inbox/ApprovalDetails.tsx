import type { ReactNode } from 'react';
import { call } from '../bridge/call.ts';
import { hrefOf } from '../bridge/place.ts';
import { useWords } from '../bridge/status.ts';
import type { Item } from '../bridge/types.ts';
import { useAction } from '../bridge/useAction.ts';
import { Button, Spinner } from '../ui/Button.tsx';
import { useFormat } from '../ui/format.ts';
import { ErrorNotice } from '../ui/Notice.tsx';
import { toast } from '../ui/toasts.tsx';
import { spelledOut, ToolCallView } from '../ui/ToolCallView.tsx';
import { words } from './words.ts';

export function ApprovalDetails({ item, approval }: { item: Item; approval: NonNullable<Item['approval']> }): ReactNode {
  const t = useWords(words);
  const format = useFormat();
  const answer = useAction(async (choice: 'once' | 'always' | 'deny') => {
    const result = (await call('inbox.answer', { id: item.id, answer: choice })).approval?.result;
    toast({
      text: result ? `${t(choice)}: ${result.slice(0, 160)}` : t(choice),
      link: { href: hrefOf('inbox', item.id), label: t('readAll') },
    });
  });

  return (
    <>
      <h3>{t('wouldDo')}</h3>
      <ToolCallView tool={approval.tool} args={approval.args} />
      <h3>{t('promptedBy')}</h3>
      <p className="code scrolls" tabIndex={0}>
        {approval.promptedBy}
      </p>
      {approval.result && <p className="verbatim">{approval.result}</p>}
      <ErrorNotice message={answer.error} />
      {approval.answer === null && (
        <>
          <p className="hint">
            {approval.scope !== null && (
              <>
                {t('alwaysMeans', { scope: spelledOut(`${approval.tool} ${approval.scope}`) })}
                <br />
              </>
            )}
            {item.expiresAt && t('expires', { when: format.when(item.expiresAt) })}
          </p>
          <div className="cluster">
            <Button look="primary" onClick={() => answer.run('once')}>
              {t('approveOnce')}
            </Button>
            {approval.scope !== null && <Button onClick={() => answer.run('always')}>{t('approveAlways')}</Button>}
            <Button onClick={() => answer.run('deny')}>{t('refuse')}</Button>
            {answer.busy && <Spinner />}
          </div>
        </>
      )}
    </>
  );
}
