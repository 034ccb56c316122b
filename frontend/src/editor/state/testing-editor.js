/** For tests: an editor on one sentence, and a way to press its keys. */

import { Editor } from "./editor";
import { actionFor } from "./keys";
import { Outbox } from "./outbox";
import { Session } from "./session";
import { memoryStore } from "./testing";
import { IndexedText } from "./text";
import { UndoStack } from "./undo";

export const text = new IndexedText("We shall pay, then ship and pay in May. Repay later.");
const types = {
  span_types: [
    { name: "Event", kind: "event", key: "e" },
    { name: "Time", kind: "time", key: "t" },
  ],
  link_types: [
    { label: "Before", key: "1" },
    { label: "Cause", key: "2" },
  ],
};

export function open(layers = ["spans", "temporal", "causal"], given = {}) {
  const meanings = { before: "before", cause: "causes" };
  const work = { revision: 0, spans: [], links: [], types, may_edit: layers.length > 0, layers, meanings, ...given };
  const silent = { save: () => new Promise(() => {}) };
  const session = new Session(work, text, silent, new Outbox(memoryStore(), ""), new UndoStack(memoryStore(), ""));
  const editor = new Editor(work, text, session);
  editor.connect(editor.view);
  editor.set({ inView: [0, text.length] });
  return editor;
}

export function press(editor, keys) {
  for (const key of keys.split(" ")) actionFor(editor, key)?.();
  const { spans, links } = editor.state.annotations;
  const words = (id) => text.quote(spans.get(id).fragments);
  return [
    ...[...spans.values()].map(({ id, type }) => `${type} ${words(id)}`),
    ...[...links.values()].map(({ source, label, target }) => `${words(source)} ${label} ${words(target)}`),
  ];
}
