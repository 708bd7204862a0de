import type { SandboxStatus } from '../../shared/status.ts';

export interface Sandbox {
  status(): Promise<SandboxStatus>;
}
