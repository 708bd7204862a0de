import { asEntity } from '../message.ts';

/** What to start at login. */
export interface ServiceJob {
  program: string;
  args: string[];
  env: Record<string, string>;
}

export const LAUNCHD_LABEL = 'dev.guardwatch.daemon';

export function systemdUnit({ program, args, env }: ServiceJob): string {
  // `%` starts a specifier anywhere; `$` starts a variable only in a command's arguments.
  const quote = (word: string): string => JSON.stringify(word).replaceAll('%', '%%');
  const quoteArgument = (word: string): string => (/^[\w./=-]+$/.test(word) ? word : quote(word.split('$').join('$$')));
  return `[Unit]
Description=guardwatch: watches Claude Code guard hooks

[Service]
ExecStart=${[quote(program), ...args.map(quoteArgument)].join(' ')}
${Object.entries(env)
  .map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`)
  .join('\n')}
WorkingDirectory=/
Restart=on-failure
RestartSec=10

[Install]
WantedBy=default.target
`;
}

export function launchdAgent({ program, args, env }: ServiceJob): string {
  const element = (tag: string, text: string): string => `<${tag}>${text.replace(/[&<>]/g, asEntity)}</${tag}>`;
  const words = [program, ...args].map((word) => element('string', word));
  const variables = Object.entries(env).map(([name, value]) => element('key', name) + element('string', value));
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${LAUNCHD_LABEL}</string>
  <key>ProgramArguments</key>
  <array>
    ${words.join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${variables.join('\n    ')}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
</dict>
</plist>
`;
}
