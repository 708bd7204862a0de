export const DEMO_ACTIONS = ['move-folder', 'drop-execute-bit', 'restore'] as const;
export type DemoAction = (typeof DEMO_ACTIONS)[number];

/** `GET /api/demo`, which only `guardwatch demo` serves. */
export interface DemoState {
  folderMoved: boolean;
  executeBitDropped: boolean;
}
