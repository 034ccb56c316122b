/** The differences of one document, read under the decisions made so far. */

import type { Schemas, Span } from "../api/types";
import type { Mark } from "../editor/view/surface/ReadingText";

export type Item = Schemas["Item"];
export type Choices = Record<string, string | null>;
export type Status = "pending" | "accepted" | "rejected" | "dropped";

export const REJECT = "reject";

export class Review {
  /** Spans first, because a link's fate depends on its ends. */
  readonly differences: Item[];
  private readonly spans: Map<string, Item>;
  private readonly choices: Choices;

  constructor({ spans, links }: Pick<Schemas["Adjudication"], "spans" | "links">, choices: Choices) {
    this.differences = [...spans.filter(({ issue }) => issue), ...links];
    this.spans = new Map(spans.map((item) => [item.id, item]));
    this.choices = choices;
  }

  chosen(item: Item): Schemas["Version"] | undefined {
    return item.issue ? item.versions.find(({ id }) => id === this.choices[item.id]) : item.versions[0];
  }

  status(item: Item): Status {
    if (item.ends.some((end) => this.choices[end] === REJECT)) return "dropped";
    if (this.chosen(item)) return "accepted";
    return this.choices[item.id] === REJECT ? "rejected" : "pending";
  }

  get pending(): Item[] {
    return this.differences.filter((item) => this.status(item) === "pending");
  }

  /** The accepted version of a span, or the first one while it is undecided. */
  span(id: string): Span {
    const item = this.spans.get(id)!;
    return (this.chosen(item) ?? item.versions[0]!).span!;
  }

  nextPending(after: Item): Item | undefined {
    const index = this.differences.indexOf(after);
    const onwards = [...this.differences.slice(index + 1), ...this.differences.slice(0, index)];
    return onwards.find((item) => this.status(item) === "pending");
  }

  /** Settles what is still pending the way one annotator had it. */
  following(annotator: string): Choices {
    const theirs = (item: Item) => item.versions.find(({ annotators }) => annotators.includes(annotator))?.id;
    return Object.fromEntries(this.pending.map((item) => [item.id, theirs(item) ?? REJECT]));
  }

  marks(current?: Item): Mark[] {
    return [...this.spans.values()].flatMap((item) => {
      const isCurrent = item === current || current?.ends.includes(item.id);
      const status = this.status(item);
      if (status === "rejected" && !isCurrent) return [];
      const state = isCurrent ? "selected" : status === "pending" ? "disputed" : undefined;
      const versions = status === "accepted" ? [this.chosen(item)!] : item.versions;
      return versions.map(({ span }) => ({ ...span!, state }));
    });
  }
}
