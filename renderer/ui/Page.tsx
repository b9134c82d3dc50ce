import { ArrowLeft, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface PageProps {
  title: string;
  back?: { href: string; label: string };
  actions?: ReactNode;
  /** Stays in place under the title. */
  bar?: ReactNode;
  /** The page fills the window and scrolls its own parts. */
  fill?: boolean;
  children: ReactNode;
}

export function Page({ title, back, actions, bar, fill, children }: PageProps): ReactNode {
  return (
    <>
      <div className="page-head">
        {back && (
          <a className="button quiet icon-only" href={back.href} aria-label={back.label} title={back.label}>
            <ArrowLeft />
          </a>
        )}
        <h1 className="grow clip" tabIndex={-1}>
          {title}
        </h1>
        {actions}
      </div>
      {bar && <div className="page-bar">{bar}</div>}
      {fill ? (
        <div className="page-fill">{children}</div>
      ) : (
        <div className="page-body" tabIndex={0}>
          <div className="sections">{children}</div>
        </div>
      )}
    </>
  );
}

export function Section({
  title,
  hint,
  actions,
  children,
}: {
  title: string;
  hint?: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="stack tight">
      <div className="cluster">
        <div className="grow">
          <h2>{title}</h2>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

export function Empty({
  icon: Icon,
  title,
  hint,
  children,
}: {
  icon: LucideIcon;
  title: string;
  hint: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p className="hint">{hint}</p>
      <div className="cluster">{children}</div>
    </div>
  );
}
