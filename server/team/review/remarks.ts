import type { Remark } from '../../../shared/team.ts';

/** Gathers machines under each sentence, so that one cause on 500 machines is said once. */
export class Remarks<Kind extends string> {
  readonly #byMessage = new Map<string, { kind: Kind; machines: Set<string> }>();

  add(kind: Kind, message: string, ...machineIds: string[]): void {
    const remark = this.#byMessage.get(message) ?? { kind, machines: new Set() };
    for (const id of machineIds) remark.machines.add(id);
    this.#byMessage.set(message, remark);
  }

  list(): Remark<Kind>[] {
    return [...this.#byMessage].map(([message, { kind, machines }]) => ({ kind, message, machines: [...machines] }));
  }
}
