import { z } from 'zod';
import { taskInput } from '../../contract/checklist.ts';
import type { Checklist } from '../../core/checklist/check.ts';
import { parseChecklist } from '../../core/checklist/parse.ts';
import { appendTask } from '../../core/checklist/write.ts';
import { Failure } from '../../core/failure.ts';
import type { Tool, ToolResult } from '../../core/ports/tools.ts';
import { actionTool } from '../../core/tool.ts';
import type { Context } from '../context.ts';
import { managing } from './tool-basics.ts';

export function replaceOnce(text: string, find: string, replace: string): string {
  const withLineEnds = (part: string): string => part.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n');
  const pieces = text.split(withLineEnds(find));
  if (pieces.length !== 2) throw new Failure(`That text stands ${pieces.length - 1} times in the checklist. It must stand once.`);
  return pieces.join(withLineEnds(replace));
}

export function checklistTools(context: Context): Tool[] {
  const { checklist } = context.home;
  const rewrite = async (change: (text: string) => string): Promise<ToolResult> => {
    const { text, revision } = checklist.read();
    const changed = change(text);
    const [before, after] = [parseChecklist(text), parseChecklist(changed)];
    // A watched command runs with no grant, so only the user's own hand may write one.
    const commandsIn = ({ checks }: Checklist): string[] =>
      checks.flatMap(({ watch }) => (watch?.kind === 'command' ? [watch.command] : []));
    if (commandsIn(after).some((command) => !commandsIn(before).includes(command)))
      throw new Failure('A watched command must be added by the user, on the Checklist page.');
    const newProblem = after.problems.find(({ message }) => !before.problems.some((old) => old.message === message));
    if (newProblem) throw new Failure(`That would break the checklist: ${newProblem.message}`);
    checklist.write(changed, revision);
    return { text: 'Saved in the checklist.' };
  };
  return [
    actionTool({
      ...managing,
      name: 'check_add',
      description:
        'Add a recurring check. Give prompt; or, to need no model, watch ("disk /", "memory" or a URL) with when ("usedPercent > 90") and say.',
      schema: taskInput.omit({ target: true }),
      describe: (task) => `Add to the checklist:\n${appendTask('', task).trim()}`,
      run: (task) => rewrite((text) => appendTask(text, task)),
    }),
    actionTool({
      ...managing,
      name: 'checklist_edit',
      description: 'Change or remove a check by replacing exact text of the checklist.',
      schema: z.object({ find: z.string().min(1).max(8000), replace: z.string().max(8000) }),
      describe: ({ find, replace }) => `In the checklist, replace:\n${find}\nwith:\n${replace}`,
      run: ({ find, replace }) => rewrite((text) => replaceOnce(text, find, replace)),
    }),
  ];
}
