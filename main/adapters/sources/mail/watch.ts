// `watch: mail QUERY`: new mail that matches, with no model.
import { parseMailQuery } from '../../../core/checklist/mail-query.ts';
import { Failure } from '../../../core/failure.ts';
import type { Reading } from '../../../core/ports/sources.ts';
import type { ToolContext } from '../../../core/ports/tools.ts';
import { MAX_ROWS } from '../accounts/rows.ts';
import { vipsOf, type Account } from './config.ts';
import { listNew } from './listing.ts';

export async function watchMail(accounts: Account[], written: string, context: ToolContext): Promise<Reading> {
  const isFollowUp = context.newSinceAtMs !== undefined;
  const query = { ...parseMailQuery(written), ...(isFollowUp && { withoutAutoReplies: true }) };
  const watched = accounts.filter((account) => !query.vip || vipsOf(account).length > 0);
  if (watched.length === 0) throw new Failure('No VIPs are set. List them with the mail account, in Settings.', { needsUser: true });
  return (await listNew(watched, context, query, MAX_ROWS)).result;
}
