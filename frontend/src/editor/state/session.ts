/** One person's editing of one document: edits show at once, and are sent in order until acknowledged. */

import { v4 as uuid } from "uuid";

import type { Change, Link, Span } from "../../api/types";
import { type Annotations, annotationsOf, applyChanges, invert } from "./annotations";
import type { Edit, Outbox } from "./outbox";
import type { IndexedText } from "./text";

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
  undoable: readonly Change[][];
  redoable: readonly Change[][];
}

const RETRY_MILLISECONDS = 2000;

export class Session {
  snapshot: Snapshot;
  private readonly text: IndexedText;
  private readonly server: Server;
  private readonly outbox: Outbox;
  private readonly listeners = new Set<() => void>();
  private readonly pending: Edit[];
  private revision: number;
  private outOfStep = false;
  private sending = false;

  constructor(stored: Stored, text: IndexedText, server: Server, outbox: Outbox) {
    this.text = text;
    this.server = server;
    this.outbox = outbox;
    this.revision = stored.revision;
    this.pending = outbox.load();
    const quiet = { trouble: null, refusal: null, undoable: [], redoable: [] };
    this.snapshot = { ...quiet, annotations: this.withPending(stored), unsaved: this.pending.length };
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    void this.flush();
    return () => void this.listeners.delete(listener);
  };

  edit(changes: Change[]) {
    if (changes.length) this.commit(changes, { undoable: [...this.snapshot.undoable, changes], redoable: [] });
  }

  undo() {
    const { undoable, redoable } = this.snapshot;
    const last = undoable.at(-1);
    if (last) this.commit(invert(this.text, last), { undoable: undoable.slice(0, -1), redoable: [...redoable, last] });
  }

  redo() {
    const { undoable, redoable } = this.snapshot;
    const last = redoable.at(-1);
    if (last) this.commit(last, { undoable: [...undoable, last], redoable: redoable.slice(0, -1) });
  }

  dismissRefusal() {
    this.update({ refusal: null });
  }

  private commit(changes: Change[], history: Pick<Snapshot, "undoable" | "redoable">) {
    const edit = { id: uuid(), changes };
    this.outbox.add(edit);
    this.pending.push(edit);
    this.update({ ...history, annotations: applyChanges(this.snapshot.annotations, changes) });
    void this.flush();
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
      this.update({ refusal: reply.refusal, undoable: [], redoable: [] });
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

  private update(changed: Partial<Snapshot>) {
    this.snapshot = { ...this.snapshot, ...changed, unsaved: this.pending.length };
    for (const listener of this.listeners) listener();
  }
}
