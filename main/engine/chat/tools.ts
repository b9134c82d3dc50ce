// The tools with which the user manages Vigil by asking. No unattended run is offered them.
import { z } from 'zod';
import type { Tool } from '../../core/ports/tools.ts';
import { bounded, firstLine } from '../../core/text.ts';
import { actionTool, readTool } from '../../core/tool.ts';
import { pauseHeartbeat } from '../beat/pause.ts';
import type { Context } from '../context.ts';
import { listJobs } from '../jobs/manage.ts';
import { checklistTools } from './checklist-tools.ts';
import { describeJob, jobTools } from './job-tools.ts';
import { words, managing } from './tool-basics.ts';

export function chatTools(context: Context): Tool[] {
  return [
    ...jobTools(context),
    ...checklistTools(context),
    actionTool({
      ...managing,
      name: 'pause',
      description: 'Pause the checks. Jobs and reminders go on.',
      schema: z.object({ until: words.describe('A duration, "morning", "resumed", or "0m" to resume') }),
      describe: ({ until }) => `Pause the checks: ${until}`,
      async run({ until }) {
        pauseHeartbeat(context, until);
        return { text: 'Done.' };
      },
    }),
    readTool({
      name: 'schedule_list',
      description: 'The jobs, reminders and checklist.',
      schema: z.object({}),
      content: 'neutral',
      async run() {
        const jobs = await Promise.all(
          listJobs(context)
            .slice(-100)
            .map(async (job) => `${await describeJob(context, job)}; ${firstLine(job.text, 200)}`),
        );
        return { text: `Jobs:\n${bounded(jobs.join('\n'), 8000)}\n\nChecklist:\n${bounded(context.home.checklist.read().text, 8000)}` };
      },
    }),
  ];
}
