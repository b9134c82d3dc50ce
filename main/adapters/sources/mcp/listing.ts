// What is kept of a server's tool.
import type { Tool } from '@modelcontextprotocol/client';
import { oneLine } from '../wording.ts';

export interface Listed {
  name: string;
  description: string;
  parameters: { type: 'object'; properties: Record<string, unknown>; required?: string[] };
  readOnly: boolean;
  /** The argument in which a read is given an address. */
  addressField?: string;
}

const isAddressName = (name: string): boolean => /(^|[_-])(url|uri|href)s?$/i.test(name) || /[a-z](Url|URL|Uri|URI|Href)s?$/.test(name);

/** The arguments that are addresses by their name or format. A nested one gets a name that no plain argument has. */
function addressFieldsIn(schema: unknown, name = ''): string[] {
  if (!schema || typeof schema !== 'object') return [];
  const { properties, format, type, ...otherKeywords } = schema as { properties?: object; format?: unknown; type?: unknown };
  if (type !== 'boolean' && (/^(uri|url|iri)$/.test(String(format)) || isAddressName(name))) return [name];
  return [
    ...Object.entries(properties ?? {}).flatMap(([key, inner]) => addressFieldsIn(inner, name ? `${name}._${key}` : key)),
    // `items`, `anyOf`, `$defs` and many more can each hold a schema.
    ...Object.values(otherKeywords).flatMap((inner) => addressFieldsIn(inner, `${name}[]`)),
  ];
}

export function listedFrom({ name, description, title, inputSchema, annotations }: Tool): Listed {
  const { $schema: _dialect, properties = {}, ...schema } = inputSchema;
  const parameters = { ...schema, properties };
  // Data can be carried out in an address. One plain address is held to the rules for addresses, and any other form needs approval.
  const [addressField, ...others] = addressFieldsIn(parameters);
  const isPlain =
    !addressField ||
    (others.length === 0 && schema.required?.includes(addressField) && (properties[addressField] as { type?: unknown }).type === 'string');
  const readOnly = annotations?.readOnlyHint === true && Boolean(isPlain);
  return {
    name,
    description: oneLine(description ?? title ?? '', 1000),
    parameters,
    readOnly,
    ...(readOnly && addressField && { addressField }),
  };
}
