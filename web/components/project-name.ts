export function projectName(folder: string): string {
  return folder.split(/[/\\]/).findLast(Boolean) ?? folder;
}
