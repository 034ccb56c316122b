import fc from "fast-check";
import { expect, test } from "vitest";

import { restore } from "./actions";
import { annotationsOf } from "./annotations";
import { bindings, keyName } from "./keys";
import { search } from "./moves";
import { open, press } from "./testing-editor";

const PAY_AND_SHIP = "→ → → E → → → E";

test.each([
  ["marks a word", "→ → → E", ["Event pay"]],
  ["nests spans", "→ → Shift+→ E ← → → E", ["Event shall pay", "Event pay"]],
  ["marks part of a word", "→ → . < E", ["Event hal"]],
  ["retypes", "→ E T", ["Time We"]],
  ["marks every whole word", "→ → → Shift+E", ["Event pay", "Event pay"]],
  ["adds a part", "→ → E → → → → A", ["Event shall ship"]],
  ["links by letter", `${PAY_AND_SHIP} 1 A`, ["Event pay", "Event ship", "ship Before pay"]],
  ["links by stepping", `${PAY_AND_SHIP} K 1 J Enter`, ["Event pay", "Event ship", "pay Before ship"]],
  ["links to words as it marks them", "→ E 1 → T", ["Event We", "Time shall", "We Before shall"]],
  ["turns and retypes a link", `${PAY_AND_SHIP} 1 A X C 2`, ["Event pay", "Event ship", "pay Cause ship"]],
  ["draws no link twice", `${PAY_AND_SHIP} 1 A O 1 A`, ["Event pay", "Event ship", "ship Before pay"]],
  [
    "moves edges and keeps links",
    `${PAY_AND_SHIP} 1 A Shift+← M`,
    ["Event shall pay", "Event ship", "ship Before shall pay"],
  ],
  ["removes a link, then a span", `${PAY_AND_SHIP} 1 A Delete Delete`, ["Event ship"]],
])("the keyboard %s", (_, keys, result) => expect(press(open(), keys)).toEqual(result));

test("a match of half a word marks the whole word", () => {
  const editor = open();
  search(editor, "epa");
  expect(press(editor, "E")).toEqual(["Event Repay"]);
});

test("keys are named alike on every keyboard, and none has two jobs", () => {
  expect(
    [{ key: "1", shiftKey: true }, { key: "Z", metaKey: true, shiftKey: true }, { key: "E" }].map(keyName),
  ).toEqual(["1", "Ctrl+Shift+Z", "E"]);
  const names = bindings(open()).flatMap(({ keys }) => Object.keys(keys));
  expect(new Set(names).size).toBe(names.length);
});

const anyKey = fc.constantFrom(
  ...bindings(open()).flatMap(({ keys }) => Object.keys(keys)),
  ..."→ → → → E E E 1 1 A S".split(" "),
);
const anyKeys = fc.array(anyKey, { maxLength: 80, size: "max" }).map((keys) => keys.join(" "));

test("any keys leave sound annotations, which undo and redo restore exactly", () => {
  fc.assert(
    fc.property(anyKeys, (keys) => {
      const editor = open();
      press(editor, `${keys} Esc Esc`);
      const final = editor.state.annotations;
      for (const { source, target } of final.links.values()) expect(source).not.toBe(target);
      for (const { fragments } of final.spans.values()) {
        expect(fragments.flat().every((edge, index, edges) => !index || edge > edges[index - 1])).toBe(true);
      }
      let steps = 0;
      for (; editor.state.canUndo; steps++) press(editor, "Ctrl+Z");
      expect(editor.state.annotations).toEqual(annotationsOf({ spans: [], links: [] }));
      press(editor, "Ctrl+Y ".repeat(steps));
      expect(editor.state.annotations).toEqual(final);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("no key changes work that is read only", () => {
  fc.assert(
    fc.property(anyKeys, (keys) => void expect(press(open([]), keys)).toEqual([])),
    { seed: 1, numRuns: 30 },
  );
});

test("no key, and no restoring, changes what an earlier stage settled", () => {
  const earlier = open();
  const settled = press(earlier, `${PAY_AND_SHIP} 1 A`);
  const { spans, links } = earlier.state.annotations;
  fc.assert(
    fc.property(anyKeys, (keys) => {
      const editor = open(["causal"], { spans: [...spans.values()], links: [...links.values()] });
      expect(press(editor, `J 2 A ${keys}`).filter((line) => !line.includes("Cause"))).toEqual(settled);
      restore(editor, annotationsOf({ spans: [], links: [] }));
      expect(press(editor, "")).toEqual(settled);
    }),
    { seed: 1, numRuns: 60 },
  );
});
