/** One person's editing of one document: edits show at once, and are sent in order until acknowledged. */

import { v4 as uuid } from "uuid";

import type { Change, Link, Span } from "../../api/types";
import { type Annotations, annotationsOf, applyChanges, invert } from "./annotations";
import type { Edit, Outbox } from "./outbox";
import type { IndexedText } from "./text";
import type { UndoStack } from "./undo";

export interface Stored {
  revision: number;
  spans: Span[];
  links: Link[];
}

export interface Server {
  /** Gives the edit's revision, or why it can never apply. Throws if it is worth sending again. */
  save(edit: Edit): Promise<{ revision: number } | { refusal: string }>;
  load(): Promise<Stored>;
}

export interface Snapshot {
  annotations: Annotations;
  unsaved: number;
  /** Why sending is failing just now. */
  trouble: string | null;
  refusal: string | null;
  /** Some unsent edit did not fit in the browser's store, so closing the page would lose it. */
  onlyInMemory: boolean;
  /** The latest that the server is known to have. */
  revision: number;
  canUndo: boolean;
  canRedo: boolean;
}

const RETRY_MILLISECONDS = 2000;

export class Session {
  snapshot: Snapshot;
  private readonly text: IndexedText;
  private readonly server: Server;
  private readonly outbox: Outbox;
  private readonly steps: UndoStack;
  private readonly listeners = new Set<() => void>();
  private readonly pending: Edit[];
  private revision: number;
  private outOfStep = false;
  private sending = false;

  constructor(stored: Stored, text: IndexedText, server: Server, outbox: Outbox, steps: UndoStack) {
    this.text = text;
    this.server = server;
    this.outbox = outbox;
    this.steps = steps;
    this.revision = stored.revision;
    this.pending = outbox.load();
    const quiet = { trouble: null, refusal: null, onlyInMemory: false };
    this.snapshot = { ...quiet, ...this.counters(), annotations: this.withPending(stored) };
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    void this.flush();
    return () => void this.listeners.delete(listener);
  };

  edit(changes: Change[]) {
    if (!changes.length) return;
    this.steps.push(changes);
    this.commit(changes);
  }

  /** Gives the changes that it made. */
  undo(): Change[] {
    const step = this.steps.undo();
    return step ? this.commit(invert(this.text, step)) : [];
  }

  redo(): Change[] {
    const step = this.steps.redo();
    return step ? this.commit(step) : [];
  }

  /** Picks up what was done elsewhere. */
  refresh() {
    this.outOfStep = true;
    void this.flush();
  }

  dismissRefusal() {
    this.update({ refusal: null });
  }

  private commit(changes: Change[]): Change[] {
    const edit = { id: uuid(), changes };
    const onlyInMemory = !this.outbox.add(edit) || (this.snapshot.onlyInMemory && this.pending.length > 0);
    this.pending.push(edit);
    this.update({ onlyInMemory, annotations: applyChanges(this.snapshot.annotations, changes) });
    void this.flush();
    return changes;
  }

  private async flush() {
    if (this.sending) return;
    this.sending = true;
    while (this.pending.length || this.outOfStep) {
      try {
        await (this.pending[0] ? this.sendOne(this.pending[0]) : this.catchUp());
        this.update({ trouble: null });
      } catch (error) {
        this.update({ trouble: (error as Error).message });
        // With the page gone, someone else may sign in. The outbox keeps the rest for the next visit.
        if (!this.listeners.size) break;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        if (!this.listeners.size) break;
      }
    }
    this.sending = false;
  }

  private async sendOne(edit: Edit) {
    const reply = await this.server.save(edit);
    this.pending.shift();
    this.outbox.remove(edit);
    if ("refusal" in reply) {
      this.outOfStep = true;
      this.steps.clear();
      this.update({ refusal: reply.refusal });
    } else {
      this.outOfStep ||= reply.revision !== this.revision + 1;
      this.revision = reply.revision;
    }
  }

  private async catchUp() {
    const stored = await this.server.load();
    this.revision = stored.revision;
    this.outOfStep = false;
    this.update({ annotations: this.withPending(stored) });
  }

  private withPending(stored: Stored): Annotations {
    return applyChanges(
      annotationsOf(stored),
      this.pending.flatMap(({ changes }) => changes),
    );
  }

  private counters() {
    const { canUndo, canRedo } = this.steps;
    return { unsaved: this.pending.length, revision: this.revision, canUndo, canRedo };
  }

  private update(changed: Partial<Snapshot>) {
    this.snapshot = { ...this.snapshot, ...changed, ...this.counters() };
    for (const listener of this.listeners) listener();
  }
}
