export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce((outer, key) => (isRecord(outer) && Object.hasOwn(outer, key) ? outer[key] : undefined), value);
}
