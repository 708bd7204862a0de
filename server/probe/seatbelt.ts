/** Arguments for macOS's `sandbox-exec`, up to the command: no network, and no writes outside `scratch`. */
export function seatbeltArguments(scratch: string, hidden: string): string[] {
  const profile = `(version 1)
(allow default)
(deny network*)
(deny appleevent-send)
(deny lsopen)
(deny signal (target others))
(deny file-write*)
(allow file-write* (subpath (param "SCRATCH")) (literal "/dev/null") (literal "/dev/stdout") (literal "/dev/stderr") (subpath "/dev/fd"))
(deny file-read* (subpath (param "HIDDEN")))`;
  return ['-D', `SCRATCH=${scratch}`, '-D', `HIDDEN=${hidden}`, '-p', profile];
}
