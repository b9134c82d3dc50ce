import type { ReactNode } from 'react';
import type { ToolCall } from '../../main/contract/runs.ts';

/** Spells out characters that are invisible or reorder text, so that what is read is what would run. */
export function spelledOut(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`,
  );
}

/** A call with every argument in full. */
export function ToolCallView({ tool, args }: ToolCall): ReactNode {
  return (
    <div className="code">
      <strong>{tool}</strong>
      {Object.entries(args).map(([name, value]) => (
        <div key={name}>
          <span className="muted">{spelledOut(name)}: </span>
          {spelledOut(value)}
        </div>
      ))}
    </div>
  );
}
