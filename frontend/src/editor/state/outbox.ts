import type { Change } from "../../api/types";

export interface Edit {
  id: string;
  changes: Change[];
}

export type KeyValueStore = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

export const keysStarting = (store: KeyValueStore, prefix: string) =>
  Array.from({ length: store.length }, (_, index) => store.key(index) ?? "").filter((key) => key.startsWith(prefix));

/** Edits that the server has not acknowledged. Each has its own key, so two tabs cannot overwrite each other's. */
export class Outbox {
  private readonly store: KeyValueStore;
  private readonly prefix: string;
  private lastOrder = 0;

  constructor(store: KeyValueStore, name: string) {
    this.store = store;
    this.prefix = `docsep-edit ${name} `;
  }

  load(): Edit[] {
    const stored = keysStarting(this.store, this.prefix)
      .map((key) => JSON.parse(this.store.getItem(key)!) as { order: number; edit: Edit })
      .sort((a, b) => a.order - b.order);
    this.lastOrder = stored.at(-1)?.order ?? 0;
    return stored.map(({ edit }) => edit);
  }

  /** False if the store is full. That must not stop the edit from being sent. */
  add(edit: Edit): boolean {
    this.lastOrder = Math.max(this.lastOrder + 1, Date.now());
    try {
      this.store.setItem(this.prefix + edit.id, JSON.stringify({ order: this.lastOrder, edit }));
      return true;
    } catch {
      return false;
    }
  }

  remove(edit: Edit) {
    this.store.removeItem(this.prefix + edit.id);
  }
}
