import './Code.css';
import { createContext, type ReactNode, useContext } from 'react';
import { CopyButton } from './Button.tsx';

/** The user's home folder, which paths show as `~`. */
export const Home = createContext('');

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="code">{children}</code>;
}

export function CodeBlock({ children, copy }: { children: string; copy?: boolean }): ReactNode {
  return (
    <div className="code-block">
      <pre>{children}</pre>
      {copy && <CopyButton text={children} />}
    </div>
  );
}

interface PathProps {
  path: string;
  line?: number | null;
  /** A folder, such as the project, that the path is shown relative to if it lies inside. */
  within?: string;
}

export function Path({ path, line, within }: PathProps): ReactNode {
  const shown = shortPath(path, useContext(Home), within);
  return (
    <code className="path" title={path}>
      {line ? `${shown}:${line}` : shown}
    </code>
  );
}

/**
 * A sentence from the daemon, with what it puts between backticks set as code. All of it stays text.
 * A path between backticks is shortened as `Path` would.
 */
export function Prose({ children, within }: { children: string; within?: string }): ReactNode {
  const home = useContext(Home);
  // Only at the start of a word: between quotes, a shell would not expand the `~` of a copied command.
  const text = home ? ` ${children}`.replaceAll(` ${home}/`, ' ~/').slice(1) : children;
  return text
    .split(/`([^`]+)`/)
    .map((piece, index) => (index % 2 ? <Code key={index}>{shortPath(piece, home, within)}</Code> : piece));
}

function shortPath(path: string, home: string, within?: string): string {
  if (within && within !== home && path.startsWith(`${within}/`)) return path.slice(within.length + 1);
  return home && `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}
