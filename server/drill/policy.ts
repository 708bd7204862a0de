import { join } from 'node:path';
import { namesIn } from '../claude/disk.ts';
import { parseJsonDocument } from '../claude/document.ts';
import { readRegularFile } from '../claude/files.ts';
import type { Machine } from '../claude/types.ts';
import { asObject, type JsonObject } from '../claude/values.ts';
import { MAX_SETTINGS_BYTES } from '../store/drill-basis.ts';

const LOGIN_KEYS = /^(forceLogin\w+|apiKeyHelper)$/;
const ROUTING_VARIABLES = /^(ANTHROPIC_(\w+_)?(BASE_URL|AUTH_TOKEN|API_KEY)|CLAUDE_CODE_USE_\w+|HTTPS?_PROXY)$/i;

/** The managed file and its drop-ins, relative to the managed folder. */
export function managedFileNames({ managedDir }: Machine): string[] {
  const dropIns = namesIn(join(managedDir, 'managed-settings.d')).map((name) => join('managed-settings.d', name));
  return ['managed-settings.json', ...dropIns.filter((name) => name.endsWith('.json'))];
}

/** What to say before a drill where a policy decides how Claude Code signs in or where its requests go. */
export function policyNotice(machine: Machine): string | null {
  const keys = [...managedPolicies(machine), serverPolicy(machine)].flatMap((policy) => [
    ...Object.keys(policy).filter((key) => LOGIN_KEYS.test(key)),
    ...Object.keys(asObject(policy.env)).filter((name) => ROUTING_VARIABLES.test(name)),
  ]);
  if (keys.length === 0) return null;
  return (
    `A managed policy sets how Claude Code signs in or where its requests go (${[...new Set(keys)].join(', ')}). ` +
    'A drill sets that aside and uses a local stand-in for the model, so it runs only when you ask.'
  );
}

/** Why a drill cannot see the policy that real sessions load; null if it can. */
export function unseenPolicy(machine: Machine): string | null {
  if (Object.keys(serverPolicy(machine)).length > 0)
    return 'A server-managed policy applies here, and a drill cannot load it.';
  return managedPolicies(machine).some((policy) => 'policyHelper' in policy)
    ? 'The managed policy comes from a policyHelper program, which a drill cannot count on.'
    : null;
}

function managedPolicies(machine: Machine): JsonObject[] {
  return managedFileNames(machine).map((name) => readPolicy(join(machine.managedDir, name)));
}

function serverPolicy({ configDir }: Machine): JsonObject {
  return readPolicy(join(configDir, 'remote-settings.json'));
}

function readPolicy(file: string): JsonObject {
  const { bytes } = readRegularFile(file, MAX_SETTINGS_BYTES);
  return bytes ? asObject(parseJsonDocument(file, bytes).value) : {};
}
