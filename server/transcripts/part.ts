import type { Monitor, Part } from '../guards/monitor.ts';

export type Transcripts = Part;

export function startTranscripts(_monitor: Monitor): Transcripts {
  return { stop() {} };
}
