import { COMMON_SLIPS } from './in-any-language.ts';
import { CODE_SLIPS } from './in-code.ts';
import { SHELL_SLIPS } from './in-shell.ts';
import type { Slip } from './slip.ts';

export const SLIPS: Record<string, Slip> = { ...COMMON_SLIPS, ...SHELL_SLIPS, ...CODE_SLIPS };
