import { basename } from 'node:path';
import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { broken, complaintOf } from '../breakage.ts';
import type { Rule } from '../rule.ts';

export const bashRunBySh: Rule = {
  id: 'bash-run-by-sh',
  title: 'Bash syntax is run by sh',
  helpersToo: true,
  check(context) {
    const complaint = complaintOf(context, 'bashism');
    if (!complaint) return null;
    const [script] = scriptsOf(context);
    const remedy = !script
      ? "Wrap the command in `bash -c '...'`, or move it into a script that starts with `#!/bin/bash`."
      : script.interpreter
        ? `Start it as \`bash ${basename(script.path)}\`.`
        : 'Make `#!/usr/bin/env bash` its first line.';
    return broken(context, {
      cause: `It uses bash syntax, but is run by sh (dash), which fails on it: "${complaint.line}".`,
      remedy,
      place: complaint.place && script ? complaint.place : undefined,
    });
  },
};
