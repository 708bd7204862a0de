/** With no command named, `serve` is meant. */
export function withDefaultCommand(args: string[]): string[] {
  const [first] = args;
  const namesNoCommand = first === undefined || (first.startsWith('-') && !/^(-h|--help|-V|--version)$/.test(first));
  return namesNoCommand ? ['serve', ...args] : args;
}
