import './TopBar.css';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import logo from '../../icons/calm.svg?inline';

const TABS = [
  { href: '/', label: 'Overview' },
  { href: '/incidents', label: 'Incidents' },
  { href: '/notices', label: 'Notices' },
  { href: '/try', label: 'Try a call' },
  { href: '/team', label: 'Team' },
  { href: '/settings', label: 'Settings' },
];

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src={logo} alt="" width={22} height={22} />
      guardwatch
    </span>
  );
}

export function TopBar(props: { openIncidents: number; gone: boolean; onSkip(): void }): ReactNode {
  const [path] = useLocation();
  const top = `/${path.split('/')[1]}`;
  const current = top === '/guards' ? '/' : top;
  return (
    <header className="top-bar">
      <div className="page-width">
        <button type="button" className="button skip" onClick={props.onSkip}>
          Skip to content
        </button>
        <Brand />
        <nav aria-label="Pages">
          {TABS.map(({ href, label }) => (
            <Link key={href} href={href} aria-current={href === current ? 'page' : undefined}>
              {label}
              {href === '/incidents' && props.openIncidents > 0 && (
                <span className="tab-count">
                  {props.openIncidents}
                  <span className="visually-hidden"> open</span>
                </span>
              )}
            </Link>
          ))}
        </nav>
        <span className="live">{props.gone ? 'Not watching' : 'Watching'}</span>
      </div>
    </header>
  );
}
