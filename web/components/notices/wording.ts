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

/** A query string of the values that are set. */
export function queryOf(values: Record<string, string | number | null | undefined>): string {
  const set = Object.entries(values).filter(([, value]) => value !== undefined && value !== null && value !== '');
  return new URLSearchParams(set.map(([name, value]) => [name, String(value)])).toString();
}
