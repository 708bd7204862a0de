import { type Call, describeCall } from '../../../shared/call.ts';
import type { NoticeEffect } from '../../../shared/notice.ts';
import type { Tone } from '../kit/index.ts';

export const EFFECT_TONES: Record<NoticeEffect, Tone> = {
  'failed-open': 'unguarded',
  'failed-closed': 'locked-out',
  denied: 'good',
};

/** The tool's name alone where nothing of the call is stored. */
export function callText(call: Call): string {
  return Object.keys(call.input).length > 0 ? describeCall(call) : call.tool;
}
