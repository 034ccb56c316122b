/** While a span is being picked, each one in view gets letters to type, so that any is one step away. */

import { type Editor, isPicking, type State } from "./editor";
import { shownSpans, touching } from "./shown";

// Without J, K and N, which go on stepping through spans and matches.
const EASIEST_FIRST = "asdfghlqwertyuiopzxcvbm";

export function codeLetters({ types }: Editor): string[] {
  const taken = [...types.spans, ...types.links].map(({ key }) => key);
  return [...EASIEST_FIRST].filter((letter) => !taken.includes(letter));
}

/** As many single letters as can be, and none is the start of another code. */
export function makeCodes(letters: readonly string[], count: number): string[] {
  const prefixes = Math.ceil(Math.max(0, count - letters.length) / (letters.length - 1));
  const singles = letters.slice(0, Math.max(0, letters.length - prefixes));
  const pairs = letters.slice(singles.length).flatMap((first) => letters.map((second) => first + second));
  return [...singles, ...pairs].slice(0, count);
}

/** By span id. */
export function spanCodes(editor: Editor, state: State): Map<string, string> {
  if (!isPicking(state)) return new Map();
  const spans = touching(shownSpans(state), state.inView).filter(({ id }) => id !== state.spanId);
  const codes = makeCodes(codeLetters(editor), spans.length);
  return new Map(
    codes.map((code, index) => [spans[index]!.id, code] as const).filter(([, code]) => code.startsWith(state.typed)),
  );
}
