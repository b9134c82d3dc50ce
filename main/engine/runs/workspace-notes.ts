import { section } from '../../agent/prompt.ts';
import { type Context, settingsOf } from '../context.ts';

/** The user's standing notes, as sections of a prompt. */
export function workspaceNotes(context: Context): string[] {
  if (settingsOf(context).heartbeat.lightContext) return [];
  return context.home.workspace.notes().map(({ name, text }) => section('note', JSON.stringify(name), text));
}
