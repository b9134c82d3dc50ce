import { type ComponentProps, type ReactNode, useState } from 'react';
import { useWords } from '../bridge/status.ts';
import { useAction } from '../bridge/useAction.ts';
import { TextField } from '../ui/fields.tsx';
import { common } from '../ui/words.ts';

interface Props extends Omit<ComponentProps<typeof TextField>, 'onChange'> {
  value: string;
  save(text: string): Promise<unknown>;
  as?: typeof TextField;
}

/** Saves on Enter, or when the focus leaves. A refused value stays in the field, beside the reason. */
export function SettingField({ value, save, hint, as: Field = TextField, ...rest }: Props): ReactNode {
  const t = useWords(common);
  const [typed, setTyped] = useState<string | null>(null);
  const commit = useAction(async (text: string) => {
    await save(text.trim());
    setTyped((latest) => (latest === text ? null : latest));
    return true;
  });
  const finish = (input: HTMLInputElement): void => {
    // A number field reads as empty while it holds something else, and empty would lift a limit.
    if (typed !== null && typed !== value && !input.validity.badInput) commit.run(typed);
  };

  return (
    <Field
      {...rest}
      value={typed ?? value}
      hint={commit.result && typed === null ? t('saved') : hint}
      error={commit.error}
      onChange={(text) => {
        setTyped(text);
        commit.reset();
      }}
      onBlur={(event) => finish(event.currentTarget)}
      onKeyDown={(event) => event.key === 'Enter' && finish(event.currentTarget)}
    />
  );
}
