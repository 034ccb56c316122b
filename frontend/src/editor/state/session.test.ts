import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";

import { annotationsOf, applyChanges } from "./annotations";
import { drawLink, markSpan, moveSpan, removeSpan } from "./commands";
import { Outbox } from "./outbox";
import { Session } from "./session";
import { IndexedText } from "./text";

const text = new IndexedText("😀 pay then ship then bill");
const EVENT = { name: "Event", kind: "event", key: "e" };

function memoryStore() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()].reverse()[index],
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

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

function open(server, store = memoryStore()) {
  const session = new Session(server.stored, text, server, new Outbox(store, "ana 1"));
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
    expect(session.snapshot).toMatchObject({ refusal: "changed elsewhere", unsaved: 0, undoable: [] });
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

  test("undoes and redoes any sequence of edits, in step with the server", async () => {
    const step = fc.tuple(fc.constantFrom("mark", "mark", "link", "move", "remove"), fc.nat(20), fc.nat(20));
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
        const server = new FakeServer();
        const { session } = open(server);
        for (const [action, a, b] of steps) {
          const { annotations } = session.snapshot;
          const spans = [...annotations.spans.values()];
          const [one, other] = [spans[a % spans.length], spans[b % spans.length]];
          if (action === "mark" || !one) mark(session, a);
          else if (action === "link") session.edit(drawLink(annotations, one.id, "Before", other.id));
          else if (action === "move") session.edit(moveSpan(text, one, [b, b + 2]));
          else session.edit(removeSpan(annotations, text, one));
        }
        const final = session.snapshot.annotations;
        for (const { source, target } of final.links.values())
          expect(final.spans.has(source) && final.spans.has(target)).toBe(true);
        steps.forEach(() => session.undo());
        expect(session.snapshot.annotations).toEqual(annotationsOf({ spans: [], links: [] }));
        steps.forEach(() => session.redo());
        await settle();
        expect([session.snapshot.annotations, server.state]).toEqual([final, final]);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
