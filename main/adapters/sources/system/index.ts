import { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import type { SourceKind } from '../../../core/ports/sources.ts';
import type { ToolResult } from '../../../core/ports/tools.ts';
import { readTool } from '../../../core/tool.ts';
import { readBattery, readDisk, readLoad, readMemory } from './readings.ts';

async function orNone(label: string, read: () => ToolResult | Promise<ToolResult>): Promise<ToolResult> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Failure) return { text: `${label}: none on this computer` };
    throw error;
  }
}

export const systemKind: SourceKind = {
  kind: 'system',
  builtIn: true,
  schema: z.looseObject({}),
  forms: [],
  secretFields: [],
  open(_entries, host) {
    const status = readTool({
      name: 'system_status',
      description: 'State of this computer',
      schema: z.object({
        only: z.enum(['disk', 'memory', 'load', 'battery']).optional(),
        // Windows would dial the host that a network path names.
        diskPath: z
          .string()
          .refine((path) => !/^[\\/]{2}/.test(path), 'must be on this computer')
          .optional(),
      }),
      content: 'neutral',
      async run({ only, diskPath }) {
        const parts = {
          disk: () => readDisk(diskPath || '.', host.workspacePath),
          memory: readMemory,
          load: () => orNone('load', readLoad),
          battery: () => orNone('battery', readBattery),
        };
        const results = await Promise.all((only ? [parts[only]] : Object.values(parts)).map((read) => read()));
        return {
          text: results.map(({ text }) => text).join('\n'),
          fingerprint: results.map(({ text, fingerprint }) => fingerprint ?? text).join('\n'),
        };
      },
    });
    return { tools: async () => [status], test: async () => (await readDisk('.', host.workspacePath)).text };
  },
};
