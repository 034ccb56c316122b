import type { Fragment, IndexedText } from "./text";

/** Ignores letter case, the amount of white space, and whether quotes are curly. */
export function find(text: IndexedText, query: string): Fragment[] {
  if (!query.trim()) return [];
  const pattern = query
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]')
    .replace(/\s+/g, "\\s+");
  return Array.from(text.source.matchAll(new RegExp(pattern, "giu")), (match) => [
    text.fromUnits(match.index),
    text.fromUnits(match.index + match[0].length),
  ]);
}

/** Every place with these words, and not as part of a longer word. */
export function occurrences(text: IndexedText, words: Fragment): Fragment[] {
  return find(text, text.slice(...words)).filter(
    ([start, end]) => start === words[0] || !(text.insideWord(start) || text.insideWord(end)),
  );
}
