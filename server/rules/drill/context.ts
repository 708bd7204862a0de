import type { DrillFacts } from '../../../shared/drill.ts';
import type { GuardContext, Rule } from '../rule.ts';

export type DrillRule = Rule<GuardContext & { drill: DrillFacts | null }>;
