/** Every key of the editor. The list that `?` opens is made from this table. */

import * as actions from "./actions";
import { codeLetters } from "./codes";
import { type Editor, isPicking, type Panel } from "./editor";
import * as moves from "./moves";
import { decide, stepSuggestion } from "./suggestions";

export interface Binding {
  group: "Move" | "Mark" | "Link" | "Suggestions" | "Review";
  does: string;
  /** Each key with its action. Keys are named as by `keyName`. */
  keys: Record<string, () => void>;
  edits?: boolean;
}

interface KeyPress {
  key: string;
  ctrlKey: boolean;
  metaKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
}

const SHORT_NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Backspace: "Delete",
};

/** Digits and signs go by the character alone, because keyboards differ in which need Shift. */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string {
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const name = SHORT_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift", name]
    .filter(Boolean)
    .join("+");
}

export function bindings(editor: Editor): Binding[] {
  const bothWays = (forward: string, back: string, move: (direction: moves.Direction) => void) => ({
    [forward]: () => move(1),
    [back]: () => move(-1),
  });
  const ring = (key: string, step: (editor: Editor, direction: moves.Direction) => void) =>
    bothWays(key, `Shift+${key}`, (direction) => step(editor, direction));
  const arrows = (prefix: string, extend: boolean) => ({
    ...bothWays(`${prefix}→`, `${prefix}←`, (direction) => moves.moveByWord(editor, direction, extend)),
    ...bothWays(`${prefix}↓`, `${prefix}↑`, (direction) => moves.moveByRows(editor, direction, extend)),
  });
  const open = (panel: Panel) => () => editor.set({ panel: editor.state.panel === panel ? "details" : panel });
  const focus = (part: Parameters<Editor["view"]["focus"]>[0]) => () => editor.view.focus(part);
  const editFields = () => {
    editor.set({ panel: "details" });
    editor.view.focus("panel");
  };
  const group = (name: Binding["group"], edits: boolean, rows: [string, Binding["keys"]][]): Binding[] =>
    rows.map(([does, keys]) => ({ group: name, does, keys, edits }));
  const spanKeys = editor.offered.spans.filter(({ key }) => key);

  return [
    ...group("Move", false, [
      ["By word or row", arrows("", false)],
      ["By ten rows", bothWays("PageDown", "PageUp", (direction) => moves.moveByRows(editor, 10 * direction, false))],
      ["To the end or the start", bothWays("End", "Home", (direction) => moves.moveToEnd(editor, direction))],
      ["Next or previous span", bothWays("J", "K", (direction) => moves.stepSpan(editor, direction))],
      ["Pick the span at the cursor", { Enter: () => actions.pickAtCursor(editor) }],
      ["Pick any span in view by its letter", { F: () => actions.begin(editor, { wants: "span" }) }],
      ["Find", { "/": focus("find"), "Ctrl+F": focus("find") }],
      ["Next or previous match", ring("N", moves.stepMatch)],
      ["Cancel, or return to the text", { Esc: () => moves.cancel(editor) }],
    ]),
    ...group("Mark", false, [
      ["Select more words", arrows("Shift+", true)],
      ["Move the selection's start by a letter", bothWays(".", ",", (direction) => moves.nudge(editor, 0, direction))],
      ["Move its end by a letter", bothWays(">", "<", (direction) => moves.nudge(editor, 1, direction))],
    ]),
    ...group(
      "Mark",
      true,
      editor.offered.spans.length
        ? [
            ...spanKeys.map((type): [string, Binding["keys"]] => [
              `Mark as ${type.name}; with Shift, everywhere`,
              {
                [`Shift+${type.key.toUpperCase()}`]: () => actions.markEverywhere(editor, type),
                [type.key.toUpperCase()]: () => actions.mark(editor, type),
              },
            ]),
            ["Move the span to the selected words", { M: () => actions.reshape(editor, "move") }],
            ["Add the selected words to the span", { A: () => actions.reshape(editor, "add") }],
          ]
        : [],
    ),
    ...group("Mark", true, [
      ["Attributes, arguments and note", { D: editFields }],
      ["Remove the selected link or span", { Delete: () => actions.removeSelected(editor) }],
    ]),
    ...group(
      "Link",
      true,
      editor.offered.links.length
        ? [
            ...editor.offered.links
              .filter(({ key }) => key)
              .map(({ key, label }): [string, Binding["keys"]] => [
                label,
                { [key.toUpperCase()]: () => actions.chooseLabel(editor, label) },
              ]),
            ["Change the selected link's type", { C: () => actions.begin(editor, { wants: "label" }) }],
            ["Turn the selected link round", { X: () => actions.reverseLink(editor) }],
          ]
        : [],
    ),
    ...group(
      "Suggestions",
      true,
      editor.work.may_have_suggestions
        ? [
            ["Next or previous suggestion", bothWays("]", "[", (direction) => stepSuggestion(editor, direction))],
            ["Accept it", { "+": () => decide(editor, "accept"), "=": () => decide(editor, "accept") }],
            ["Reject it", { "-": () => decide(editor, "reject") }],
          ]
        : [],
    ),
    ...group("Review", false, [
      ["Next or previous link of the span", ring("L", moves.stepLink)],
      ["Jump to the link's other end", { O: () => moves.jumpAlongLink(editor) }],
      ["Next or previous event with no link", ring("U", moves.stepUnlinked)],
      ["Next link in a contradiction", { "!": () => moves.stepContradiction(editor) }],
      ["Graph, history, guidelines", { G: open("graph"), H: open("history"), I: open("guidelines") }],
      ["Filter by type", { V: focus("filter") }],
      ["These keys", { "?": focus("keys") }],
    ]),
    ...group("Review", true, [
      ["Undo", { "Ctrl+Z": () => actions.travel(editor, "undo") }],
      [
        "Redo",
        { "Ctrl+Shift+Z": () => actions.travel(editor, "redo"), "Ctrl+Y": () => actions.travel(editor, "redo") },
      ],
      ["Submit", { "Ctrl+Enter": focus("submit") }],
    ]),
  ].filter(({ edits }) => editor.work.may_edit || !edits);
}

export function actionFor(editor: Editor, name: string): (() => void) | undefined {
  const letter = name.toLowerCase();
  if (isPicking(editor.state) && codeLetters(editor).includes(letter)) return () => actions.typeCode(editor, letter);
  return bindings(editor).find(({ keys }) => Object.hasOwn(keys, name))?.keys[name];
}
