import * as z from 'zod/mini';
import { errorMessage } from '../../shared/wording.ts';
import { versionSchema } from './report/format.ts';
import { type Loaded, readText } from './stored-file.ts';

export const POLICY_FILE = 'policy.json';

const name = z.string().check(z.trim(), z.minLength(1), z.maxLength(200));
const guards = z.array(z.union([name, z.strictObject({ name, project: z.optional(name) })])).check(z.maxLength(200));

const policySchema = z.partial(
  z.strictObject({
    roster: z.array(name).check(z.maxLength(5000)),
    requiredGuards: guards,
    mustFailClosed: z.union([z.boolean(), guards]),
    leastVersion: z.pipe(z.string().check(z.overwrite((text) => text.trim().replace(/^v/i, ''))), versionSchema),
    allowManagedHooksOnly: z.boolean(),
    quietAfterHours: z.number().check(z.positive()),
  }),
);

export type Policy = z.infer<typeof policySchema>;
export type NamedGuard = z.infer<typeof guards>[number];

const GUARD_LIST = 'a list of up to 200 guards, each a name or {"name": …, "project": …}';
const EXPECTED: Record<keyof Policy, string> = {
  roster: 'a list of up to 5000 machine names',
  requiredGuards: GUARD_LIST,
  mustFailClosed: `true, false or ${GUARD_LIST}`,
  leastVersion: 'a version such as "2.1.295"',
  allowManagedHooksOnly: 'true or false',
  quietAfterHours: 'a number above 0',
};

/** Strict, because a misspelt key that is passed over would turn a requirement off. */
export function readPolicy(path: string): Loaded<Policy> {
  const text = readText(path);
  if (text.value === undefined) return text;
  let json: unknown;
  try {
    json = JSON.parse(text.value);
  } catch (error) {
    return { problem: `It is not valid UTF-8 JSON: ${errorMessage(error)}.` };
  }
  const { data, error } = policySchema.safeParse(json);
  return error ? { problem: explain(error.issues[0]) } : { value: data };
}

function explain(issue: z.core.$ZodIssue | undefined): string {
  const key = issue?.path[0] as keyof Policy | undefined;
  if (key) return `"${key}" must be ${EXPECTED[key]}.`;
  if (issue?.code !== 'unrecognized_keys') return 'It must hold one JSON object.';
  return `"${issue.keys[0]}" is not a policy key. The keys are ${Object.keys(EXPECTED).join(', ')}.`;
}

/** A name as typed in a policy: letter case and the form of accents do not count. */
export function foldName(text: string): string {
  return text.normalize().trim().toLowerCase();
}
