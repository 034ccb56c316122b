/** The only place that converts between the server's code points and JavaScript's UTF-16 units. */

import { bisectLeft, bisectRight } from "d3-array";

export type Fragment = [start: number, end: number];

// Chinese and Japanese put no spaces between words, so there each character stands alone.
const WORD_CHARACTER = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}\p{Regional_Indicator}_]/u;
const CLINGS_TO_PREVIOUS = /\p{M}|\p{Emoji_Modifier}|\u200d/u;
const JOINER = "\u200d";
const EXCERPT_REACH = 100;

export const hull = (fragments: readonly Fragment[]): Fragment => [fragments[0]![0], fragments.at(-1)![1]];

export const overlap = (a: Fragment, b: Fragment) => a[0] < b[1] && b[0] < a[1];

export class IndexedText {
  readonly source: string;
  readonly length: number;
  private readonly units: Uint32Array;
  private readonly sentences: readonly number[];

  constructor(source: string, sentenceStarts: readonly number[] = [0]) {
    const units = new Uint32Array(source.length + 1);
    let length = 0;
    for (let unit = 0; unit < source.length; units[++length] = unit) unit += source.codePointAt(unit)! > 0xffff ? 2 : 1;
    this.source = source;
    this.length = length;
    this.units = units.subarray(0, length + 1);
    this.sentences = sentenceStarts;
  }

  toUnits(offset: number): number {
    return this.units[Math.max(0, Math.min(offset, this.length))]!;
  }

  fromUnits(unit: number): number {
    return this.length === this.source.length ? unit : bisectLeft(this.units, unit);
  }

  slice(start: number, end: number): string {
    return this.source.slice(this.toUnits(start), this.toUnits(end));
  }

  quote(fragments: readonly Fragment[]): string {
    return fragments.map(([start, end]) => this.slice(start, end)).join(" ");
  }

  private at(offset: number): string {
    return this.slice(offset, offset + 1);
  }

  /** True between a letter and its accent, and inside a joined emoji. */
  insideSymbol(offset: number): boolean {
    if (offset <= 0 || offset >= this.length) return false;
    return CLINGS_TO_PREVIOUS.test(this.at(offset)) || this.at(offset - 1) === JOINER;
  }

  insideWord(offset: number): boolean {
    return (
      this.insideSymbol(offset) || (WORD_CHARACTER.test(this.at(offset - 1)) && WORD_CHARACTER.test(this.at(offset)))
    );
  }

  /** Without white space at either end, and grown to whole words unless `exact`. Null if nothing is left. */
  snap([start, end]: Fragment, exact = false): Fragment | null {
    const splits = (offset: number) => (exact ? this.insideSymbol(offset) : this.insideWord(offset));
    while (start < end && !this.at(start).trim()) start++;
    while (start < end && !this.at(end - 1).trim()) end--;
    if (start >= end) return null;
    while (splits(start)) start--;
    while (splits(end)) end++;
    return [start, end];
  }

  /** The nearest word or punctuation mark after or before an offset. */
  token(offset: number, direction: 1 | -1): Fragment | null {
    for (let at = direction > 0 ? offset : offset - 1; at >= 0 && at < this.length; at += direction) {
      if (this.at(at).trim()) return this.snap([at, at + 1]);
    }
    return null;
  }

  /** The words in their sentence, cut short where that is long. */
  excerpt(fragments: readonly Fragment[]): { before: string; words: string; after: string } {
    const [start, end] = hull(fragments);
    const from = this.sentences[bisectRight(this.sentences, start) - 1] ?? 0;
    const to = this.sentences[bisectLeft(this.sentences, end)] ?? this.length;
    const before = this.slice(Math.max(from, start - EXCERPT_REACH), start);
    const after = this.slice(end, Math.min(to, end + EXCERPT_REACH));
    return {
      before: start - from > EXCERPT_REACH ? before.replace(/^\S{0,30}/u, "…") : before.trimStart(),
      words: fragments.map((fragment) => this.slice(...fragment)).join(" … "),
      after: to - end > EXCERPT_REACH ? after.replace(/\S{0,30}$/u, "…") : after.trimEnd(),
    };
  }
}
