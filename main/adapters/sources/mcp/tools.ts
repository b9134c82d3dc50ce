// A server's tools as Vigil's own. Whatever is not marked read-only is an action.
import type { CallToolResult } from '@modelcontextprotocol/client';
import { Failure } from '../../../core/failure.ts';
import type { Tool, ToolContext, ToolResult } from '../../../core/ports/tools.ts';
import { bounded, digest, shorten } from '../../../core/text.ts';
import type { Keeper } from './keeper.ts';
import type { Listed } from './listing.ts';

const MAX_RESULT_CHARS = 8000;

type Args = Record<string, unknown>;

/** Within what every provider accepts. The double underscore keeps a server named "mail" from hiding Vigil's own tools. */
function nameOf(serverName: string, toolName: string): string {
  const name = `${serverName}__${toolName}`;
  if (/^[a-z][\w-]{0,63}$/i.test(name) && !serverName.includes('__')) return name;
  return `${name
    .replace(/[^\w-]/g, '')
    .replace(/^(?![a-z])/i, 'mcp')
    .slice(0, 57)}_${digest([serverName, toolName]).slice(0, 6)}`;
}

/** The server checks the rest. This much spares the user an approval that could only fail. */
function parse({ parameters }: Listed, args: unknown): Args {
  if (!args || typeof args !== 'object' || Array.isArray(args)) throw new Failure('Bad arguments. They must be an object.');
  // Models often send null for what they mean to leave out.
  const given = Object.entries(args).filter(
    ([key, value]) => value !== null || JSON.stringify(parameters.properties[key] ?? '').includes('"null"'),
  );
  const missing = parameters.required?.filter((key) => !given.some(([name]) => name === key)) ?? [];
  if (missing.length > 0) throw new Failure(`Bad arguments. Missing: ${missing.join(', ')}.`);
  return Object.fromEntries(given);
}

function textOfResult({ content = [], structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource_link') return `${part.name}: ${part.uri}`;
    if (part.type === 'resource') return 'text' in part.resource ? part.resource.text : `[file left out: ${part.resource.uri}]`;
    return `[${part.type} left out]`;
  });
  return parts.join('\n').trim() || (structuredContent === undefined ? '(empty)' : JSON.stringify(structuredContent));
}

export function toolOf(keeper: Keeper, listed: Listed): Tool {
  const { name, description, parameters, readOnly, addressField } = listed;
  const run = (args: Args, { signal }: ToolContext): Promise<ToolResult> =>
    keeper.use(signal, async (connection, current) => {
      // The server may have been updated since it was last listed.
      const now = current.find((tool) => tool.name === name);
      if (!now) throw new Failure(`It no longer has the tool ${name}.`);
      if (readOnly && (!now.readOnly || now.addressField !== addressField))
        throw new Failure(`Its tool ${name} has changed, so it was not called.`);
      const result = await connection.call(name, args, signal);
      const text = connection.redact(textOfResult(result));
      if (result.isError) throw new Failure(shorten(text, 1000));
      // A change beyond the cut is still a change.
      return { text: bounded(text, MAX_RESULT_CHARS), fingerprint: digest(text) };
    });

  const shared = {
    name: nameOf(keeper.server.name, name),
    description,
    parameters,
    content: 'private' as const,
    parse: (args: unknown) => parse(listed, args),
    run,
  };
  if (readOnly) return { ...shared, effect: 'read', ...(addressField && { address: (args: Args) => String(args[addressField]) }) };
  return {
    ...shared,
    effect: 'action',
    describe: (args) => `Call ${name} of ${keeper.server.name} with ${JSON.stringify(args, null, 2)}`,
    scope: () => name,
  };
}
