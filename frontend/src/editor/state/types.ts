import type { Link, LinkType, Schemas, Span, SpanType } from "../../api/types";

const UNKNOWN_COLOUR = "#868e96";

/** Finds a project's types for annotations, which may come from files that name them differently. */
export class Types {
  readonly spans: SpanType[];
  readonly links: LinkType[];

  constructor({ span_types, link_types }: Schemas["Schema"]) {
    this.spans = span_types;
    this.links = link_types;
  }

  ofSpan({ type, kind }: Pick<Span, "type" | "kind">): SpanType | undefined {
    const alike = this.spans.filter((known) => known.kind === kind);
    return alike.find(({ name }) => name.toLowerCase() === type.toLowerCase()) ?? alike[0];
  }

  ofLink({ label }: Pick<Link, "label">): LinkType | undefined {
    return this.links.find((known) => known.label.toLowerCase() === label.toLowerCase());
  }

  spanColour(span: Pick<Span, "type" | "kind">): string {
    return this.ofSpan(span)?.colour ?? UNKNOWN_COLOUR;
  }

  linkColour(meaning: Schemas["Meaning"], label = ""): string {
    return (this.ofLink({ label }) ?? this.links.find((known) => known.meaning === meaning))?.colour ?? UNKNOWN_COLOUR;
  }
}

export const filterKey = (item: Pick<Span, "type"> | Pick<Link, "label">) =>
  "type" in item ? `span ${item.type.toLowerCase()}` : `link ${item.label.toLowerCase()}`;

export const layerOf = (meaning: Schemas["Meaning"]): Schemas["Layer"] =>
  meaning === "causes" || meaning === "conditions" ? "causal" : "temporal";
