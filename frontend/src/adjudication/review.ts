/** The differences of one document, read under the decisions made so far. */

import type { Link, Schemas, Span } from "../api/types";
import type { Mark } from "../editor/view/surface/ReadingText";

export type Item = Schemas["Item"];
export type Version = Schemas["Version"];
export type Choice = string | Schemas["WrittenSpan"] | Schemas["WrittenLink"];
export type Choices = Record<string, Choice | null>;
export type Status = "pending" | "accepted" | "rejected" | "dropped";

export const REJECT = "reject";

type Compared = Pick<Schemas["Adjudication"], "spans" | "links" | "given_links" | "votes">;

export const isImplied = ({ versions }: Item) => versions.some(({ implied_for }) => implied_for.length > 0);

export class Review {
  /** Spans first, because a link's fate depends on its ends. */
  readonly differences: Item[];
  private readonly compared: Compared;
  private readonly spans: Map<string, Item>;
  private readonly choices: Choices;

  constructor(compared: Compared, choices: Choices) {
    this.differences = [...compared.spans, ...compared.links].filter(({ id, issue }) => issue || choices[id]);
    this.compared = compared;
    this.spans = new Map(compared.spans.map((item) => [item.id, item]));
    this.choices = choices;
  }

  private choice(id: string): Choice | undefined {
    return this.choices[id] ?? this.compared.votes[id];
  }

  isDecided = (item: Item) => Boolean(this.choices[item.id]);

  isByMajority = (item: Item) => !this.isDecided(item) && item.id in this.compared.votes;

  /** The adjudicator's own answer is a version with no id. */
  chosen(item: Item): Version | undefined {
    const choice = this.choice(item.id);
    if (typeof choice !== "object") return item.versions.find(({ id }) => id === choice || (!choice && !item.issue));
    const [first, blank] = [
      item.versions[0]!,
      { id: "", annotators: [], implied_for: [], suggested: false, span: null, links: [] },
    ];
    if ("fragments" in choice) return { ...blank, span: { ...first.span!, ...choice } };
    const [source, target] = (choice.backwards ? item.ends.toReversed() : item.ends) as [string, string];
    return { ...blank, links: [{ id: "", label: choice.label, source, target, attributes: {}, note: "" }] };
  }

  status(item: Item): Status {
    if (item.ends.some((end) => this.choice(end) === REJECT)) return "dropped";
    if (this.chosen(item)) return "accepted";
    return this.choice(item.id) === REJECT ? "rejected" : "pending";
  }

  pending(among = this.differences): Item[] {
    return among.filter((item) => this.status(item) === "pending");
  }

  /** The accepted version of a span, or the first one while it is undecided. */
  span(id: string): Span {
    const item = this.spans.get(id)!;
    return (this.chosen(item) ?? item.versions[0]!).span!;
  }

  nextPending(after: Item, among = this.differences): Item | undefined {
    const index = among.indexOf(after);
    return [...among.slice(index + 1), ...among.slice(0, Math.max(0, index))].find(
      (item) => this.status(item) === "pending",
    );
  }

  /** Settles what is still pending, wherever `choose` gives a choice. */
  inBulk(among: Item[], choose: (item: Item) => string | undefined): Choices {
    return Object.fromEntries(this.pending(among).flatMap((item) => (choose(item) ? [[item.id, choose(item)!]] : [])));
  }

  /** What gold would hold so far, each link with its item unless it comes from an earlier stage. */
  mergedLinks(): Map<Link, Item | undefined> {
    const merged = new Map<Link, Item | undefined>(this.compared.given_links.map((link) => [link, undefined]));
    for (const item of this.compared.links) {
      if (this.status(item) !== "accepted") continue;
      this.chosen(item)!.links.forEach((link, index) => merged.set({ ...link, id: `${item.id} ${index}` }, item));
    }
    return merged;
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

export const following = (annotator: string) => (item: Item) =>
  item.versions.find(({ annotators }) => annotators.includes(annotator))?.id ?? REJECT;

export const onlyVersion = ({ versions }: Item) => (versions.length === 1 ? versions[0]!.id : undefined);
