import './notices.css';
import type { ReactNode } from 'react';
import type { Notice, Replay } from '../../../shared/notice.ts';
import { shorten } from '../../../shared/wording.ts';
import { Badge, Code, DateTime, Table } from '../kit/index.ts';
import { callText } from './wording.ts';

const REPLAYS: Record<Replay, ReactNode> = {
  stopped: (
    <Badge plain tone="error">
      Would have been stopped
    </Badge>
  ),
  passed: <span className="muted">Would have passed</span>,
  'no-answer': <span className="muted">The guard gave no answer</span>,
  unavailable: <span className="muted">No longer in the transcript</span>,
};

function outcomeOf({ toolUseId, toolCallRan }: Notice): string {
  if (toolUseId === null) return '';
  return toolCallRan === null ? 'Not known' : toolCallRan ? 'Ran' : 'Did not run';
}

/** Notices by the calls that they are about. */
export function CallTable({ label, notices }: { label: string; notices: Notice[] }): ReactNode {
  const replayed = notices.some(({ replay }) => replay);
  return (
    <Table label={label} columns={['When', 'Call', 'Outcome', ...(replayed ? ['With the guard working'] : [])]}>
      {notices.map((notice) => (
        <tr key={notice.id}>
          <td className="nowrap">
            <DateTime at={notice.at} />
          </td>
          <td className="notice-call">
            {notice.call ? (
              <Code>{shorten(callText(notice.call), 400)}</Code>
            ) : (
              <span className="muted">{notice.event}</span>
            )}
          </td>
          <td className="nowrap">
            {outcomeOf(notice)}{' '}
            {notice.toolCallRan && notice.permissionMode === 'bypassPermissions' && <Badge>bypassPermissions</Badge>}
          </td>
          {replayed && <td className="nowrap">{notice.replay && REPLAYS[notice.replay]}</td>}
        </tr>
      ))}
    </Table>
  );
}
