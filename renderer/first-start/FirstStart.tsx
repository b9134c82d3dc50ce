import { type ReactNode, useState } from 'react';
import { useQuery } from '../bridge/useQuery.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { FirstLook } from './FirstLook.tsx';
import { HoursStep } from './HoursStep.tsx';
import { ModelStep, WatchStep } from './steps.tsx';

export function FirstStart({ onDone }: { onDone(): void }): ReactNode {
  const [step, setStep] = useState(1);
  const moves = { onNext: () => setStep(step + 1), onBack: () => setStep(step - 1) };
  const [hoursChosen, setHoursChosen] = useState(false);
  if (step > 1 && !hoursChosen) setHoursChosen(true);

  return (
    <Loaded query={useQuery('settings.get', {})}>
      {({ values, ...rest }) => {
        if (!values || step > 3) return <FirstLook onDone={onDone} />;
        const settings = { ...rest, values };
        if (step === 1) return <HoursStep settings={settings} chosenBefore={hoursChosen} onNext={moves.onNext} />;
        return step === 2 ? <ModelStep settings={settings} {...moves} /> : <WatchStep {...moves} />;
      }}
    </Loaded>
  );
}
