import { type ReactNode, useState } from 'react';
import { call } from '../../bridge/call.ts';
import { useWords } from '../../bridge/status.ts';
import type { Settings, SettingsChange, SettingsEdit } from '../../bridge/types.ts';
import { useAction } from '../../bridge/useAction.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextArea } from '../../ui/fields.tsx';
import { common } from '../../ui/words.ts';
import { joinEdits } from '../edits.ts';
import { type Entry, isTaken, secretPairKeys, secretPairsEdit } from './entry.ts';
import { words } from './words.ts';

type Server = Record<string, SettingsChange['value']>;

const example = '{\n  "mcpServers": {\n    "notes": { "command": "npx", "args": ["-y", "…"] }\n  }\n}';

/** Servers' instructions give the whole file, only the block, or only one entry, with or without the outer braces. */
async function serversIn(text: string): Promise<[string, Server][]> {
  const { default: json5 } = await import('json5');
  const pasted = json5.parse<Record<string, object | undefined>>(text.trim().startsWith('{') ? text : `{${text}\n}`);
  return Object.entries(pasted.mcpServers ?? pasted.servers ?? pasted);
}

function editFor(entry: Entry, server: Server): SettingsEdit {
  const open = Object.fromEntries(Object.entries(server).filter(([key]) => !secretPairKeys.includes(key)));
  const pairsAt = (key: string): Record<string, string> =>
    Object.fromEntries(Object.entries(server[key] ?? {}).map(([name, value]) => [name, String(value)]));
  return joinEdits([
    { changes: [{ path: [entry.section, entry.name], value: open }] },
    ...secretPairKeys.map((key) => secretPairsEdit(entry, key, pairsAt(key))),
  ]);
}

export function PasteDialog({ settings, onClose }: { settings: Settings; onClose(): void }): ReactNode {
  const t = useWords({ ...words, ...common });
  const [text, setText] = useState('');
  const add = useAction(async () => {
    const servers = await serversIn(text);
    if (servers.length === 0 || !servers.every(([, server]) => server?.command ?? server?.url)) throw new Error(t('notServers'));
    const edit = joinEdits(
      servers.map(([name, server]) => {
        const entry = { section: 'mcpServers', name } as const;
        if (isTaken(settings, entry)) throw new Error(t('nameTaken', { name }));
        return editFor(entry, server);
      }),
    );
    const names = Object.keys(edit.secrets)
      .map((id) => id.split('.').at(-1))
      .join(', ');
    if (names && !settings.keyringAvailable) throw new Error(t('pairsNeedKeyring', { names, path: settings.path }));
    await call('settings.set', edit);
    onClose();
  });

  return (
    <Dialog title={t('paste')} onClose={onClose} submit={{ label: t('add'), action: add }}>
      <TextArea
        label={t('pasteLabel')}
        hint={t('pasteHint')}
        className="mono"
        required
        placeholder={example}
        value={text}
        onChange={setText}
      />
    </Dialog>
  );
}
