import type { Schemas } from "../../api/types";

type Graph = Pick<Schemas["DescribedGraph"], "nodes" | "edges">;

/** The question's events come first in their nodes, behind their number or letter. */
export function tagged({ nodes, edges }: Graph, tags: Map<string, string>): Graph {
  const shown = (events: Schemas["GraphEvent"][]) => [
    ...events
      .filter(({ id }) => tags.has(id))
      .map((event) => ({ ...event, words: `${tags.get(event.id)} · ${event.words}` })),
    ...events.filter(({ id }) => !tags.has(id)),
  ];
  return { edges, nodes: nodes.map((node) => ({ ...node, events: shown(node.events) })) };
}

/** One node for each of its events, and one edge for each part of its justification. */
export function questionOnly(graph: Graph, { context, options, answer, justification }: Schemas["Question"]): Graph {
  const [ids, chain] = [
    [...context, ...options],
    [...context, options[answer]!],
  ];
  const events = new Map(graph.nodes.flatMap((node) => node.events.map((event) => [event.id, event])));
  const pairs = [
    ...context.map((id, at) => [id, chain[at + 1]!]),
    ...(justification?.distractors ?? []).flatMap(({ option, reason }) =>
      reason === "unrelated" ? [] : [reason === "earlier" ? [option, context.at(-1)!] : [options[answer]!, option]],
    ),
  ];
  return {
    nodes: ids.map((id, number) => ({ id: number, events: [events.get(id)!], links: [], usable: true })),
    edges: pairs.map(([a, b]) => ({
      source: ids.indexOf(a!),
      target: ids.indexOf(b!),
      meanings: ["before"],
      links: [],
      through_times: false,
    })),
  };
}
