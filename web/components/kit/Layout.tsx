import './Layout.css';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Link } from 'wouter';
import { useTitle } from '../../hooks/use-title.ts';

interface PageHeaderProps {
  /** Also names the tab. */
  title: string;
  badge?: ReactNode;
  back?: { href: string; label: string };
  actions?: ReactNode;
  /** A sentence or two under the title. */
  children?: ReactNode;
}

export function PageHeader({ title, badge, back, actions, children }: PageHeaderProps): ReactNode {
  useTitle(title);
  return (
    <header className="page-header">
      {back && (
        <Link href={back.href} className="page-back">
          <ChevronLeft size={14} aria-hidden />
          {back.label}
        </Link>
      )}
      <div className="row spread">
        <div className="page-heading">
          <div className="row page-title">
            <h1>{title}</h1>
            {badge}
          </div>
          {children && <div className="muted">{children}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
    </header>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className="section stack" aria-labelledby={id}>
      <div className="row spread">
        <div className="section-heading">
          <h2 id={id}>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** With `list`, each child is a row of its own, with a line between. */
export function Card({ list, children }: { list?: boolean; children: ReactNode }): ReactNode {
  return <div className={list ? 'card card-list' : 'card card-padded stack'}>{children}</div>;
}

/** Names and values. A pair whose value is null or false is left out. */
export function Facts({ items }: { items: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {items
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** Folded detail. Its content is not drawn, and fetches nothing, until it is opened. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight size={14} aria-hidden />
        <span>{summary}</span>
      </summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}
