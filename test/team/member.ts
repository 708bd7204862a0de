import { startDaemon } from '../support/daemon.ts';
import { createWorld, type FileSpec } from '../support/world.ts';

/** A scratch machine whose daemon shares to the folder. */
export async function startMember(folder: string, name: string, files: Record<string, FileSpec>, version?: string) {
  const world = createWorld(files, version);
  const daemon = await startDaemon(world);
  await daemon.settled();
  await daemon.post('/api/team/share', { folder, name });
  return { world, daemon, file: (await daemon.get('/api/team/settings')).sharing.file };
}
