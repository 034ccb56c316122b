import fc from "fast-check";
import { expect, test } from "vitest";

import { acceptFrom, openSuggestions, receive, rejectBelow, wasSuggested } from "./suggestions";
import { open, press, text } from "./testing-editor";

const WORDS = ["We", "shall", "then", "ship", "May"];

function span(words, id = words) {
  const start = text.source.indexOf(words);
  return { id, kind: "event", type: "Event", fragments: [[start, start + words.length]], arguments: [] };
}

const link = (source, target, id = `${source}-${target}`) => ({ id, source, target, label: "Before" });

function withSuggestions({ spans = {}, links = [], own = {} }) {
  const editor = open(undefined, { may_have_suggestions: true, ...own });
  receive(editor, {
    spans: Object.entries(spans).map(([words, confidence]) => ({
      span: span(words, `suggested-${words}`),
      confidence,
    })),
    links: links.map(([a, b, confidence = 0.9]) => ({ link: link(a, b, `suggested-${a}-${b}`), confidence })),
  });
  return editor;
}

const openIds = (editor) => openSuggestions(editor, editor.state).map(({ item }) => item.id.slice(10));
const SPANS = { ship: 0.6, pay: 0.95, May: 0.9 };

test.each([
  ["nothing is marked unasked", "] ] [", [], ["pay", "ship", "May"]],
  ["one key decides each", "] + - +", ["Event pay", "Event May"], []],
  ["the first press only goes to one", "+", [], ["pay", "ship", "May"]],
  ["undo opens it again", "] + Ctrl+Z", [], ["pay", "ship", "May"]],
  ["one's own span takes its place", "→ → Shift+→ E", ["Event shall pay"], ["ship", "May"]],
])("%s", (_, keys, marked, left) => {
  const editor = withSuggestions({ spans: SPANS });
  expect([press(editor, keys), openIds(editor)]).toEqual([marked, left]);
});

test("it stays marked as suggested, even when it is accepted with its type's key", () => {
  const editor = withSuggestions({ spans: SPANS });
  press(editor, "] + E");
  expect([...editor.state.annotations.spans.values()].map(wasSuggested)).toEqual([true, true]);
});

test("in bulk, by confidence, as one edit", () => {
  const editor = withSuggestions({ spans: SPANS });
  acceptFrom(editor, 0.9);
  rejectBelow(editor, 0.9);
  expect([press(editor, "Esc"), openIds(editor)]).toEqual([["Event pay", "Event May"], []]);
  expect([press(editor, "Ctrl+Z"), openIds(editor)]).toEqual([[], ["pay", "May"]]);
});

test("a link is withdrawn once one's own contradict it, imply it or take its place", () => {
  const links = [
    ["ship", "We"],
    ["We", "ship"],
    ["We", "shall"],
    ["ship", "May"],
  ];
  const own = { spans: WORDS.map((words) => span(words)), links: [link("We", "shall"), link("shall", "ship")] };
  expect(openIds(withSuggestions({ links, own }))).toEqual(["ship-May"]);
});

test("accepting everything never makes a contradiction", () => {
  const pair = fc.shuffledSubarray(WORDS, { minLength: 2, maxLength: 2 });
  const pairs = fc.uniqueArray(pair, { selector: String });
  fc.assert(
    fc.property(pairs, pairs, (drawn, links) => {
      const inOrder = drawn.filter(([a, b]) => a < b).map(([a, b]) => link(a, b));
      const editor = withSuggestions({ links, own: { spans: WORDS.map((words) => span(words)), links: inOrder } });
      acceptFrom(editor, 0);
      expect(editor.timelineOf(editor.state.annotations.links).contradictions()).toEqual([]);
    }),
    { seed: 0 },
  );
});
