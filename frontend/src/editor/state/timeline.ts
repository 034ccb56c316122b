/**
 * What links entail about the end points of spans, worked out in the browser so that it is instant and needs no
 * network. The meanings are those of annotation/graph/timeline.py, and both are tested against brute force.
 */

import type { Link, Meaning } from "../../api/types";
import { stronglyConnected } from "./strong-components";

// For "a MEANING b". A0 and A1 are the start and end of a.
const [A0, A1, B0, B1] = [0, 1, 2, 3];
type Constraint = readonly [from: number, sign: "<" | "≤", to: number];

const coincide = (p: number, q: number): Constraint[] => [
  [p, "≤", q],
  [q, "≤", p],
];

// prettier-ignore
const CONSTRAINTS: Record<Meaning, Constraint[]> = {
  before: [[A1, "<", B0]],
  after: [[B1, "<", A0]],
  meets: coincide(A1, B0),
  "met-by": coincide(B1, A0),
  contains: [[A0, "≤", B0], [B1, "≤", A1]],
  during: [[B0, "≤", A0], [A1, "≤", B1]],
  equal: [...coincide(A0, B0), ...coincide(A1, B1)],
  same: [...coincide(A0, B0), ...coincide(A1, B1)],
  overlap: [[A0, "<", B1], [B0, "<", A1]],
  starts: coincide(A0, B0),
  ends: coincide(A1, B1),
  causes: [[A0, "≤", B0]],
  conditions: [[A0, "≤", B0]],
  none: [],
};

export interface Verdict {
  kind: "contradicts" | "implied";
  /** The other links that make it so. */
  chain: Link[];
}

interface Edge {
  to: number;
  strict: boolean;
  link: Link;
}

type Trail = { link: Link; earlier: Trail } | null;

interface Search {
  strict: boolean;
  allows: (edge: Edge) => boolean;
  shorterThan?: number;
}

export class Timeline {
  private readonly meaningOf: (label: string) => Meaning;
  /** A span's start is an even point, and its end the next one. */
  private readonly starts = new Map<string, number>();
  private readonly edges: Edge[][] = [];
  private cycles?: Link[][];

  constructor(links: Iterable<Link>, meaningOf: (label: string) => Meaning) {
    this.meaningOf = meaningOf;
    for (const link of links) {
      for (const { from, to, strict } of this.constraintsOf(link)) this.edges[from]!.push({ to, strict, link });
    }
  }

  /** How a link stands to all the others, whether or not it is among them yet. */
  judge(link: Link): Verdict | null {
    const constraints = this.constraintsOf(link);
    const isOther = (edge: Edge) => edge.link.id !== link.id;
    const conflict = constraints
      .map(({ from, to, strict }) => this.shortestChain(to, from, { strict: !strict, allows: isOther }))
      .filter((chain) => chain !== null)
      .filter((chain) => this.isConsistent(chain))
      .sort((a, b) => a.length - b.length)[0];
    if (conflict) return { kind: "contradicts", chain: conflict };

    // Order alone never implies a cause, nor that two mentions are one event.
    const meaning = this.meaningOf(link.label);
    if (!constraints.length || meaning === "causes" || meaning === "conditions") return null;
    const allows = (edge: Edge) => isOther(edge) && (meaning !== "same" || this.meaningOf(edge.link.label) === "same");
    const chains = constraints.map(({ from, to, strict }) => this.shortestChain(from, to, { strict, allows }));
    if (!chains.every((chain) => chain !== null)) return null;
    const chain = [...new Set(chains.flat())];
    return this.isConsistent(chain) ? { kind: "implied", chain } : null;
  }

  /** The shortest cycle of links in each tangle of end points that no time line satisfies. */
  contradictions(): Link[][] {
    return (this.cycles ??= this.findCycles());
  }

  private findCycles(): Link[][] {
    const tangleOf = stronglyConnected(
      this.edges.map((edges, point) => [...edges.map(({ to }) => to), ...(point % 2 ? [] : [point + 1])]),
    );
    const shortest = new Map<number, Link[]>();
    const close = (from: number, to: number, first: Link[]) => {
      const tangle = tangleOf[from]!;
      if (tangleOf[to] !== tangle) return;
      const shorterThan = (shortest.get(tangle)?.length ?? Infinity) - first.length;
      const allows = (edge: Edge) => tangleOf[edge.to] === tangle;
      const back = this.shortestChain(to, from, { strict: false, allows, shorterThan });
      if (back) shortest.set(tangle, [...first, ...back]);
    };
    this.edges.forEach((edges, point) => {
      if (point % 2 === 0) close(point, point + 1, []);
      for (const { to, strict, link } of edges) if (strict) close(point, to, [link]);
    });
    // One set of links can tangle the starts and, separately, the ends.
    const named = [...shortest.values()].map((cycle) => [String(cycle.map(({ id }) => id).sort()), cycle] as const);
    return [...new Map(named).values()];
  }

  private isConsistent(links: Link[]): boolean {
    return !new Timeline(links, this.meaningOf).contradictions().length;
  }

  private constraintsOf(link: Link) {
    const [a, b] = [this.startOf(link.source), this.startOf(link.target)];
    const points = [a, a + 1, b, b + 1];
    return CONSTRAINTS[this.meaningOf(link.label)].map(([from, sign, to]) => ({
      from: points[from]!,
      to: points[to]!,
      strict: sign === "<",
    }));
  }

  private startOf(span: string): number {
    if (!this.starts.has(span)) this.starts.set(span, this.edges.push([], []) - 2);
    return this.starts.get(span)!;
  }

  /** Breadth first, over pairs of a point and whether a strict step has been taken. */
  private shortestChain(from: number, to: number, { strict, allows, shorterThan = Infinity }: Search): Link[] | null {
    const trails = new Map<number, Trail>();
    let reached: number[] = [];
    const visit = (point: number, isStrict: boolean, trail: Trail) => {
      const state = 2 * point + Number(isStrict);
      if (trails.has(state)) return;
      trails.set(state, trail);
      reached.push(state);
      if (point % 2 === 0) visit(point + 1, true, trail);
    };
    visit(from, !strict, null);
    for (let length = 0; length < shorterThan && reached.length; length++) {
      if (trails.has(2 * to + 1)) return linksAlong(trails.get(2 * to + 1)!);
      const frontier = length + 1 < shorterThan ? reached : [];
      reached = [];
      for (const state of frontier) {
        const earlier = trails.get(state)!;
        for (const edge of this.edges[state >> 1]!) {
          if (allows(edge)) visit(edge.to, edge.strict || state % 2 === 1, { link: edge.link, earlier });
        }
      }
    }
    return null;
  }
}

function linksAlong(trail: Trail): Link[] {
  const links = [];
  for (; trail; trail = trail.earlier) links.push(trail.link);
  return links.reverse();
}
