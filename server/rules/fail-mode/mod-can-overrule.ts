import type { Rule } from '../rule.ts';

export const modCanOverrule: Rule = {
  id: 'mod-can-overrule',
  title: 'A mod can overrule it',
  check({ hook, setup }) {
    const mod = setup.hooks.find(
      (other) =>
        other.type === 'mod' && !other.notLoaded && other.event === hook.event && other.entry.mayApprove === true,
    );
    if (!mod || hook.type === 'mod' || hook.source.kind === 'managed' || hook.notLoaded) return null;
    return {
      severity: 'warning',
      effect: 'unproven',
      consequence: 'A call that this guard denies may run all the same, and leave no trace.',
      cause: `The mod ${mod.source.name} has a tool.check handler, and its "allow" overrules a guard's denial.`,
      remedy: 'Turn the mod off, move the guard to managed settings, or accept this finding if you trust the mod.',
      place: { file: mod.source.file, line: mod.line },
    };
  },
};
