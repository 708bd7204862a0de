import type { Call } from '../../shared/call.ts';
import type { Answer } from '../../shared/guard.ts';
import { ask } from '../probe/ask.ts';
import { withAccess } from './access.ts';
import type { Subject, Workbench } from './types.ts';

/** One guard's answers to many calls, or null if it cannot be run in the sandbox. */
export function showCalls(workbench: Workbench, subject: Subject, calls: Call[]): Promise<Answer[] | null> {
  return withAccess(workbench, [subject], async ([access]) => {
    if (!access || 'obstacle' in access || !access.session || access.session.kind === 'none') return null;
    const answers: Answer[] = [];
    for (const call of calls) answers.push(await ask(access, call));
    return answers;
  });
}
