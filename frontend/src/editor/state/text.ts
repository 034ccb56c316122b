/** The only place that converts between the server's code points and JavaScript's UTF-16 units. */

export type Fragment = [start: number, end: number];

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/u;
const EXCERPT_REACH = 60;

export class IndexedText {
  readonly characters: string[];
  private readonly units: Uint32Array;
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
    this.characters = [...text];
    this.units = new Uint32Array(this.characters.length + 1);
    this.characters.forEach((character, index) => (this.units[index + 1] = this.units[index]! + character.length));
  }

  slice(start: number, end: number): string {
    return this.text.slice(this.units[Math.max(0, start)], this.units[Math.min(end, this.characters.length)]);
  }

  quote(fragments: Fragment[]): string {
    return fragments.map(([start, end]) => this.slice(start, end)).join(" ");
  }

  /** The code point at a UTF-16 offset, as the browser reports a selection. */
  fromUnits(offset: number): number {
    return [...this.text.slice(0, offset)].length;
  }

  /** Without white space at either end, and grown to whole words unless `exact`. Null if nothing is left. */
  snap([start, end]: Fragment, exact = false): Fragment | null {
    const at = (index: number) => this.characters[index] ?? "";
    const insideWord = (index: number) => WORD_CHARACTER.test(at(index - 1)) && WORD_CHARACTER.test(at(index));
    while (start < end && !at(start).trim()) start++;
    while (start < end && !at(end - 1).trim()) end--;
    if (start >= end) return null;
    while (!exact && insideWord(start)) start--;
    while (!exact && insideWord(end)) end++;
    return [start, end];
  }

  excerpt(fragments: Fragment[]): { before: string; words: string; after: string } {
    const [start, end] = [fragments[0]![0], fragments.at(-1)![1]];
    const [before, after] = [this.slice(start - EXCERPT_REACH, start), this.slice(end, end + EXCERPT_REACH)];
    return {
      before: start > EXCERPT_REACH ? before.replace(/^\S*/, "…") : before,
      words: this.quote(fragments),
      after: end + EXCERPT_REACH < this.characters.length ? after.replace(/\S*$/, "…") : after,
    };
  }
}
