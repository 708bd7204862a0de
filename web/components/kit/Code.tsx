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
  const home = useContext(Home);
  let shown = path;
  if (within && within !== home && path.startsWith(`${within}/`)) shown = path.slice(within.length + 1);
  else if (home && `${path}/`.startsWith(`${home}/`)) shown = `~${path.slice(home.length)}`;
  return (
    <code className="path" title={path}>
      {line ? `${shown}:${line}` : shown}
    </code>
  );
}

/** A sentence from the daemon, with what it puts between backticks set as code. All of it stays text. */
export function Prose({ children }: { children: string }): ReactNode {
  const home = useContext(Home);
  // Only at the start of a word: between quotes, a shell would not expand the `~` of a copied command.
  const text = home ? ` ${children}`.replaceAll(` ${home}/`, ' ~/').replaceAll(`\`${home}/`, '`~/').slice(1) : children;
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? <Code key={index}>{piece}</Code> : piece));
}
