import { Check, Clock, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SIGN_IN_KEY_PREFIX } from '../../main/contract/sign-in.ts';
import { call } from '../bridge/call.ts';
import { hrefOf } from '../bridge/place.ts';
import { useWords } from '../bridge/status.ts';
import type { Item } from '../bridge/types.ts';
import { NotUseful } from '../memory/NotUseful.tsx';
import { showSignIn } from '../sign-in/SignInLayer.tsx';
import { words as signInWords } from '../sign-in/words.ts';
import { Button } from '../ui/Button.tsx';
import { useFormat } from '../ui/format.ts';
import { Markdown } from '../ui/Markdown.tsx';
import { Menu } from '../ui/Menu.tsx';
import { Badge, Notice } from '../ui/Notice.tsx';
import { attempt } from '../ui/toasts.tsx';
import { common, pageNames } from '../ui/words.ts';
import { ApprovalDetails } from './ApprovalDetails.tsx';
import { kindIcons } from './kinds.ts';
import { fixingHref } from './fix.ts';
import { useSeen } from './useSeen.ts';
import type { Selection } from './useSelection.ts';
import { canTriage, useTriage } from './useTriage.ts';
import { words } from './words.ts';

const LONG_BODY_CHARS = 900;

interface Props {
  item: Item;
  whole?: boolean;
  /** Of the list that it stands in. */
  selection?: Selection;
  onSeen?(item: Item): void;
}

export function ItemCard({ item, whole, selection, onSeen }: Props): ReactNode {
  const t = useWords({ ...words, ...common });
  const format = useFormat();
  const [arrivedUnseen] = useState(item.seenAt === null);
  const [unfolded, setUnfolded] = useState(whole);
  const headRef = useSeen(item.seenAt === null, () => {
    onSeen?.(item);
    void attempt(call('inbox.seen', { ids: [item.id] }));
  });
  const checkName = item.kind === 'finding' && /^check:(.*)/s.exec(item.owner ?? '')?.[1];
  const Icon = kindIcons[item.kind];
  const closed = item.state === 'done' || item.state === 'resolved';
  const selected = selection?.items.includes(item) ?? false;
  const folded = !unfolded && !item.approval && item.body.length > LONG_BODY_CHARS;

  return (
    <article
      className={`card item ${item.kind}`}
      data-state={item.state}
      data-selected={selected}
      tabIndex={selection && -1}
      aria-label={item.title || t(item.kind)}
    >
      {selection &&
        (canTriage(item) ? (
          <input
            type="checkbox"
            className="item-select"
            aria-label={t('select', { title: item.title || t(item.kind) })}
            aria-keyshortcuts="x"
            checked={selected}
            onChange={({ nativeEvent }) => selection.toggle(item, (nativeEvent as MouseEvent).shiftKey)}
          />
        ) : (
          <span className="item-select" />
        ))}
      <Icon className="item-icon" />
      <div className="grow stack tight">
        <div ref={headRef}>
          <h2>{item.title || t(item.kind)}</h2>
          <div className="cluster hint">
            <span>
              {t(item.kind)} · {checkName && `${checkName} · `}
              <time dateTime={item.createdAt} title={format.full(item.createdAt)}>
                {format.when(item.createdAt)}
              </time>
            </span>
            {arrivedUnseen && <span className="badge accent">{t('unread')}</span>}
            {item.urgent && <Badge tone="bad">{t('urgent')}</Badge>}
            {item.late && <Badge tone="warn">{t('late')}</Badge>}
            {item.state === 'snoozed' && item.snoozedUntilAt && (
              <Badge>{t('snoozedUntil', { when: format.when(item.snoozedUntilAt) })}</Badge>
            )}
            {closed && <Badge>{t(item.approval?.answer ?? (item.state === 'done' ? 'done' : 'resolved'))}</Badge>}
            {item.runId !== null && (
              <a className="item-run" href={hrefOf('history', item.runId)}>
                {t('seeRun')}
              </a>
            )}
          </div>
        </div>
        {item.body && (
          <div className={folded ? 'folded' : undefined} onFocus={() => setUnfolded(true)}>
            {item.kind === 'finding' || item.kind === 'report' ? <Markdown text={item.body} /> : <p className="verbatim">{item.body}</p>}
          </div>
        )}
        {folded && (
          <div>
            <Button look="quiet" onClick={() => setUnfolded(true)}>
              {t('readAll')}
            </Button>
          </div>
        )}
        <Undelivered item={item} />
        {item.approval ? <ApprovalDetails item={item} approval={item.approval} /> : <Actions item={item} />}
      </div>
    </article>
  );
}

function Undelivered({ item }: { item: Item }): ReactNode {
  const t = useWords(words);
  return item.deliveries
    .filter(({ state, error }) => state === 'failed' || (state === 'pending' && error))
    .map(({ channel, state, error }, index) => (
      <Notice key={index} tone="warn">
        {t(state === 'failed' ? 'notDelivered' : 'stillTrying', { channel: channel === 'desktop' ? t('desktop') : channel })} {error}
      </Notice>
    ));
}

function Actions({ item }: { item: Item }): ReactNode {
  const t = useWords({ ...words, ...pageNames, ...signInWords });
  const { markDone, snoozes } = useTriage([item]);
  const live = canTriage(item);
  const signInTo = item.kind === 'problem' && item.key?.startsWith(SIGN_IN_KEY_PREFIX) && item.key.slice(SIGN_IN_KEY_PREFIX.length);

  return (
    <div className="cluster">
      {live && signInTo && (
        <Button look="primary" onClick={() => showSignIn(signInTo)}>
          {t('signInAgain')}
        </Button>
      )}
      {live && !signInTo && item.fixAt && (
        <a className="button primary" href={fixingHref(item.fixAt, item.key ?? '')}>
          {t('fixIn', { page: t(item.fixAt) })}
        </a>
      )}
      {live && (
        <Button icon={Check} aria-keyshortcuts="e" onClick={markDone}>
          {t('done')}
        </Button>
      )}
      {item.state === 'open' && <Menu icon={Clock} label={t('snooze')} shortcut="s" items={snoozes} />}
      {live && item.kind === 'finding' && <NotUseful item={item} />}
      {(item.state === 'snoozed' || item.state === 'done') && (
        <Button icon={Undo2} onClick={() => attempt(call('inbox.reopen', { id: item.id }))}>
          {t('reopen')}
        </Button>
      )}
    </div>
  );
}
