import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";

import { annotationsOf, applyChanges } from "./annotations";
import { markSpan } from "./commands";
import { Outbox } from "./outbox";
import { Session } from "./session";
import { memoryStore } from "./testing";
import { IndexedText } from "./text";
import { UNDO_STEPS, UndoStack } from "./undo";

const text = new IndexedText("😀 pay then ship then bill");
const EVENT = { name: "Event", kind: "event", key: "e" };

class FakeServer {
  state = annotationsOf({ spans: [], links: [] });
  applied = [];
  fault = null;

  get stored() {
    return {
      revision: this.applied.length,
      spans: [...this.state.spans.values()],
      links: [...this.state.links.values()],
    };
  }

  load = async () => this.stored;

  save = async ({ id, changes }) => {
    if (this.fault === "offline") throw new Error("offline");
    if (this.fault === "conflict") return { refusal: "changed elsewhere" };
    if (!this.applied.includes(id)) {
      this.applied.push(id);
      this.state = applyChanges(this.state, changes);
    }
    if (this.fault === "lost reply") throw new Error("lost reply");
    return { revision: this.applied.indexOf(id) + 1 };
  };
}

function open(server, store = memoryStore(), steps = memoryStore()) {
  const session = new Session(server.stored, text, server, new Outbox(store, "ana 1"), new UndoStack(steps, "ana 1"));
  return { session, close: session.subscribe(() => {}) };
}

const mark = (session, start) =>
  session.edit(markSpan(session.snapshot.annotations, text, EVENT, [start, start + 1]).changes);
const settle = () => vi.advanceTimersByTimeAsync(5000);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe("a session", () => {
  test.each(["offline", "lost reply"])("saves each edit once and in order after %s and a reload", async (fault) => {
    const [server, store] = [new FakeServer(), memoryStore()];
    server.fault = fault;
    const before = open(server, store);
    for (const start of [2, 3, 4]) mark(before.session, start);
    await settle();
    expect(before.session.snapshot).toMatchObject({ unsaved: 3, trouble: fault });
    before.close();

    const { session } = open(server, store);
    expect(session.snapshot.annotations.spans.size).toBe(3);
    server.fault = null;
    await settle();
    expect(session.snapshot).toMatchObject({ unsaved: 0, trouble: null });
    expect(server.stored.spans.map(({ fragments }) => fragments[0][0])).toEqual([2, 3, 4]);
    expect([server.stored.revision, store.length]).toEqual([3, 0]);
  });

  test("shows a refusal, and goes back to what is saved", async () => {
    const server = new FakeServer();
    server.fault = "conflict";
    const { session } = open(server);
    mark(session, 2);
    await settle();
    expect(session.snapshot).toMatchObject({ refusal: "changed elsewhere", unsaved: 0, canUndo: false });
    expect(session.snapshot.annotations.spans.size).toBe(0);
  });

  test("picks up another tab's edits", async () => {
    const server = new FakeServer();
    const [first, second] = [open(server).session, open(server).session];
    mark(first, 2);
    await settle();
    mark(second, 6);
    await settle();
    expect(second.snapshot.annotations.spans.size).toBe(2);
  });

  test("undoes and redoes across reloads", async () => {
    const [server, store, steps] = [new FakeServer(), memoryStore(), memoryStore()];
    for (const start of [2, 3]) mark(open(server, store, steps).session, start);
    for (const [way, spans] of Object.entries({ undo: [1, 0, 0], redo: [1, 2, 2] })) {
      for (const left of spans) {
        await settle();
        open(server, store, steps).session[way]();
        await settle();
        expect(server.state.spans.size).toBe(left);
      }
    }
  });

  test("keeps a bounded number of steps", () => {
    const steps = memoryStore();
    const stack = new UndoStack(steps, "ana 1");
    for (let step = 0; step < UNDO_STEPS + 50; step++) stack.push([step]);
    expect([steps.length, stack.undo()]).toEqual([UNDO_STEPS + 1, [UNDO_STEPS + 49]]);
  });

  test("still saves and undoes when the browser's storage is full, and says what is at risk", async () => {
    const server = new FakeServer();
    const { session } = open(server, memoryStore(50), memoryStore(50));
    mark(session, 2);
    expect(session.snapshot.onlyInMemory).toBe(true);
    session.undo();
    await settle();
    expect(server.stored).toEqual({ revision: 2, spans: [], links: [] });
  });
});
