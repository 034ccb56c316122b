import type { Change } from "../../api/types";
import { keysStarting, type KeyValueStore } from "./outbox";

export const UNDO_STEPS = 1000;

/** Steps are numbered. Those from `first` up to `next` can be undone, and those from there up to `end` redone. */
interface Bounds {
  first: number;
  next: number;
  end: number;
}

/** Kept in a store that outlives a reload, one step to a key, so that an edit costs the same however many came before. */
export class UndoStack {
  private readonly store: KeyValueStore;
  private readonly key: string;
  private readonly tooLargeToStore = new Map<number, Change[]>();
  private bounds: Bounds;

  constructor(store: KeyValueStore, name: string) {
    this.store = store;
    this.key = `docsep-undo ${name}`;
    this.bounds = JSON.parse(store.getItem(this.key) ?? "null") ?? { first: 0, next: 0, end: 0 };
  }

  get canUndo() {
    return this.bounds.next > this.bounds.first && this.has(this.bounds.next - 1);
  }

  get canRedo() {
    return this.bounds.next < this.bounds.end && this.has(this.bounds.next);
  }

  push(changes: Change[]) {
    const { first, next, end } = this.bounds;
    const oldestKept = Math.max(first, next + 1 - UNDO_STEPS);
    this.forget(next, end);
    this.forget(first, oldestKept);
    if (!this.write(`${this.key} ${next}`, changes)) {
      this.forgetOtherDocuments();
      if (!this.write(`${this.key} ${next}`, changes)) this.tooLargeToStore.set(next, changes);
    }
    this.move({ first: oldestKept, next: next + 1, end: next + 1 });
  }

  /** The step to take back. */
  undo(): Change[] | undefined {
    if (!this.canUndo) return;
    this.move({ ...this.bounds, next: this.bounds.next - 1 });
    return this.read(this.bounds.next);
  }

  redo(): Change[] | undefined {
    if (!this.canRedo) return;
    this.move({ ...this.bounds, next: this.bounds.next + 1 });
    return this.read(this.bounds.next - 1);
  }

  clear() {
    this.forget(this.bounds.first, this.bounds.end);
    this.move({ first: 0, next: 0, end: 0 });
  }

  private has(step: number) {
    return this.tooLargeToStore.has(step) || this.store.getItem(`${this.key} ${step}`) !== null;
  }

  private read(step: number): Change[] {
    return this.tooLargeToStore.get(step) ?? JSON.parse(this.store.getItem(`${this.key} ${step}`)!);
  }

  private move(bounds: Bounds) {
    this.bounds = bounds;
    this.write(this.key, bounds);
  }

  private forget(from: number, to: number) {
    for (let step = from; step < to; step++) {
      this.store.removeItem(`${this.key} ${step}`);
      this.tooLargeToStore.delete(step);
    }
  }

  private forgetOtherDocuments() {
    for (const key of keysStarting(this.store, "docsep-undo "))
      if (!key.startsWith(this.key)) this.store.removeItem(key);
  }

  private write(key: string, value: unknown): boolean {
    try {
      this.store.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
