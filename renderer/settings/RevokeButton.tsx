import type { ReactNode } from 'react';
import { call } from '../bridge/call.ts';
import { useWords } from '../bridge/status.ts';
import type { CheckDetails } from '../bridge/types.ts';
import { Button } from '../ui/Button.tsx';
import { attempt } from '../ui/toasts.tsx';
import { words } from './words.ts';

export function RevokeButton({ grant: { id, owner, tool, scope } }: { grant: CheckDetails['grants'][number] }): ReactNode {
  const t = useWords(words);
  const undo = (): Promise<unknown> => call('grants.add', { owner, tool, scope });
  return <Button onClick={() => attempt(call('grants.revoke', { id }), { text: t('revoked'), undo })}>{t('revoke')}</Button>;
}
