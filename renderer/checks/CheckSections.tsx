import type { ReactNode } from 'react';
import { call } from '../bridge/call.ts';
import { hrefOf } from '../bridge/place.ts';
import { useWords } from '../bridge/status.ts';
import type { CheckDetails } from '../bridge/types.ts';
import { RevokeButton } from '../settings/RevokeButton.tsx';
import { tabNames } from '../settings/words.ts';
import { Button } from '../ui/Button.tsx';
import { useFormat } from '../ui/format.ts';
import { Markdown } from '../ui/Markdown.tsx';
import { Section } from '../ui/Page.tsx';
import { attempt } from '../ui/toasts.tsx';
import { spelledOut } from '../ui/ToolCallView.tsx';
import { pageWords } from './words.ts';

const CHANGES_SHOWN = 10;

/** A condition is an incident, which lasts. An event is something that changed. */
export function Findings({ findings }: Pick<CheckDetails, 'findings'>): ReactNode {
  const t = useWords(pageWords);
  const format = useFormat();
  const { incidents, changes } = Object.groupBy(findings, ({ event }) => (event ? 'changes' : 'incidents'));
  return (
    <>
      {incidents && (
        <Section title={t('incidents')}>
          <div className="card rows">
            {incidents.map(({ id, title, state, createdAt, resolvedAt }) => (
              <a key={id} className="row" href={hrefOf('inbox', id)}>
                <span className="grow clip">{title}</span>
                <span className="hint">
                  {format.when(createdAt)} ·{' '}
                  {resolvedAt && state === 'resolved'
                    ? t('lasted', { duration: format.duration(Date.parse(resolvedAt) - Date.parse(createdAt)) })
                    : t(state === 'done' ? 'markedDone' : 'ongoing')}
                </span>
              </a>
            ))}
          </div>
        </Section>
      )}
      {changes && (
        <Section title={t('changes')}>
          <ul className="card rows">
            {changes.slice(0, CHANGES_SHOWN).map(({ id, title, body, createdAt }) => (
              <li key={id} className="stack tight">
                <p className="row">
                  <a className="grow clip" href={hrefOf('inbox', id)}>
                    {title}
                  </a>
                  <span className="hint">{format.when(createdAt)}</span>
                </p>
                {body && <Markdown text={body} />}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

export function Notes({ check: { id, notes } }: { check: CheckDetails }): ReactNode {
  const t = useWords(pageWords);
  const clear = (
    <Button
      onClick={() =>
        attempt(call('notes.clear', { owner: `check:${id}` }), { text: t('notesCleared'), undo: () => call('removal.undo', {}) })
      }
    >
      {t('clearNotes')}
    </Button>
  );
  return (
    notes && (
      <Section title={t('notes')} hint={t('notesHint')} actions={clear}>
        <p className="card verbatim">{notes}</p>
      </Section>
    )
  );
}

export function Grants({ grants }: Pick<CheckDetails, 'grants'>): ReactNode {
  const t = useWords(tabNames);
  if (grants.length === 0) return null;
  return (
    <Section title={t('grants')}>
      <ul className="card rows">
        {grants.map((grant) => (
          <li key={grant.id} className="row">
            <p className="grow mono verbatim">
              {grant.tool} {spelledOut(grant.scope)}
            </p>
            <RevokeButton grant={grant} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
