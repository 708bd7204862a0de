/** JSON in pieces, for the large answers. As one string they would cost more to collect than to make. */
export type Pieces = (string | Buffer)[];

/** A list's items or an object's fields, without the brackets around them. */
export function membersOf(value: object): Pieces {
  const members = Buffer.from(JSON.stringify(value)).subarray(1, -1);
  return members.length > 0 ? [members] : [];
}

export function enclose(open: string, members: Pieces[], close: string): Pieces {
  return [open, ...members.flatMap((pieces) => (pieces.length > 0 ? [',', ...pieces] : [])).slice(1), close];
}
