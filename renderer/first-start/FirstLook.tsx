import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { call, messageOf } from '../bridge/call.ts';
import { useWords } from '../bridge/status.ts';
import { useAction } from '../bridge/useAction.ts';
import { Steps } from '../history/Steps.tsx';
import { Verdicts } from '../history/Verdicts.tsx';
import { Button } from '../ui/Button.tsx';
import { CancelRun } from '../ui/CancelRun.tsx';
import { LoadFailure, Loading } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Step } from './Step.tsx';
import { words } from './words.ts';

/** Ends the first start with a real check and a real notification. */
export function FirstLook({ onDone }: { onDone(): void }): ReactNode {
  const t = useWords(words);
  const look = useAction(async () => {
    await call('firstStart.finish', {});
    const { id } = await call('beat', {});
    const notifyError = await call('notification.test', {}).then(() => null, messageOf);
    return { story: await call('runs.get', { id }), notifyError };
  });
  const start = useEffectEvent(() => look.run());
  useEffect(() => start(), []);
  const { result } = look;

  return (
    <Step
      title={t(result ? 'doneTitle' : 'checkingTitle')}
      hint={result && t('doneHint')}
      buttons={
        look.busy ? (
          <CancelRun kind="heartbeat" />
        ) : (
          <Button look="primary" onClick={onDone}>
            {t('open')}
          </Button>
        )
      }
    >
      {look.busy && <Loading />}
      {look.error && <LoadFailure message={look.error} retry={() => look.run()} />}
      {result && (
        <div className="stack">
          <div className="card stack tight">
            <Verdicts run={result.story.run} />
            <Steps steps={result.story.steps} />
          </div>
          <Notice tone={result.notifyError ? 'warn' : 'good'}>
            {result.notifyError ? t('notNotified', { detail: result.notifyError }) : t('notified')}
          </Notice>
        </div>
      )}
    </Step>
  );
}
