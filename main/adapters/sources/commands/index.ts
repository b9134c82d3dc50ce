import { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import type { SourceKind } from '../../../core/ports/sources.ts';
import type { ToolResult } from '../../../core/ports/tools.ts';
import { bounded, digest, shorten } from '../../../core/text.ts';
import { actionTool, readTool } from '../../../core/tool.ts';
import { MINUTE_MS } from '../../../core/units.ts';
import { describeEntries, entryNamed } from '../entries.ts';
import { descriptionField } from '../fields.ts';
import type { Output } from '../process.ts';
import { describeExit, hasFailed, READ_TIMEOUT_MS, runShell } from './shell.ts';

const MAX_RESULT_CHARS = 8000;

const schema = z.looseObject({ command: z.string().trim().min(1), description: z.string().optional() });

function resultOf(output: Output): ToolResult {
  if (hasFailed(output)) throw new Failure(describeExit(output));
  const printed = [output.stdout, output.stderr].filter(Boolean).join('\n') || '(no output)';
  const exit = output.exitCode === 0 ? '' : `\n[exit code ${output.exitCode}]`;
  return { text: bounded(printed, MAX_RESULT_CHARS) + exit, fingerprint: digest(printed + exit) };
}

export const commandKind: SourceKind<z.infer<typeof schema>> = {
  kind: 'command',
  builtIn: true,
  schema,
  secretFields: [],
  forms: [
    {
      id: 'command',
      section: 'sources',
      kind: 'command',
      label: { en: 'Command or server', es: 'Comando o servidor', ko: '명령 또는 서버' },
      help: {
        en: 'Vigil runs this command, without asking, whenever a check needs its output. Choose one that changes nothing.',
        es: 'Vigil ejecuta este comando, sin preguntar, cada vez que una comprobación necesita su resultado. Elige uno que no cambie nada.',
        ko: '점검에 결과가 필요할 때마다 Vigil이 묻지 않고 이 명령을 실행합니다. 아무것도 바꾸지 않는 명령을 쓰세요.',
      },
      values: {},
      fields: [
        { key: 'command', type: 'text', label: { en: 'Command', es: 'Comando', ko: '명령' }, placeholder: 'ssh my-server df -h' },
        descriptionField,
      ],
    },
  ],
  open(entries, host) {
    async function readNamed(name: string, signal: AbortSignal): Promise<ToolResult> {
      return resultOf(await runShell(entryNamed(entries, name).config.command, host, signal, READ_TIMEOUT_MS));
    }
    const run = actionTool({
      name: 'run_command',
      description: 'Run a shell command',
      schema: z.object({ command: z.string().trim().min(1).max(10_000) }),
      content: 'private',
      touchesWorkspace: true,
      describe: ({ command }) => `Run: ${command}`,
      scope: ({ command }) => command,
      run: async ({ command }, { signal }) => resultOf(await runShell(command, host, signal, 10 * MINUTE_MS)),
    });
    const names = entries.map(({ name }) => name);
    const read = readTool({
      name: 'command_output',
      description: `Output of the user's saved command: ${describeEntries(entries)}`,
      schema: z.object({ name: z.string().refine((name) => names.includes(name), `must be one of: ${names.join(', ')}`) }),
      content: 'private',
      run: ({ name }, { signal }) => readNamed(name, signal),
    });
    return {
      tools: async () => (entries.length > 0 ? [run, read] : [run]),
      test: async (name, signal) => shorten((await readNamed(name, signal)).text, 300),
    };
  },
};
