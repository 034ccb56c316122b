/** Lays an event logic graph out with time running downwards. */

import { Graph as Dagre, graphlib, layout } from "@dagrejs/dagre";
import { groups } from "d3-array";

import type { Schemas } from "../../api/types";
import { shorten } from "../../format";
import { type DrawnEdge, type DrawnNode, LINE_HEIGHT, type Part } from "./graph-parts";

const LINES_SHOWN = 5;
const CHARACTER_WIDTH = 6.8;
const JUNCTION_SIZE = 6;
// Beyond this, the ranking that gives the shortest edges takes too long.
const MOST_FOR_BEST_RANKING = 300;

type Edge = Omit<DrawnEdge, "points">;

function sized({ id, events, usable }: Schemas["GraphNode"]): DrawnNode {
  const shown = events.length > LINES_SHOWN + 1 ? events.slice(0, LINES_SHOWN) : events;
  const lines = shown.map(({ id, words }) => ({ id, words: shorten(words, 22) }));
  const rest = events[shown.length];
  if (rest) lines.push({ id: rest.id, words: `and ${events.length - shown.length} more` });
  if (!usable) lines[0]!.words = `⚠ ${lines[0]!.words}`;
  const width = 18 + CHARACTER_WIDTH * Math.max(...lines.map(({ words }) => words.length));
  const height = 6 + LINE_HEIGHT * lines.length;
  return { id: String(id), events: events.map(({ id }) => id), lines, usable, width, height, x: 0, y: 0 };
}

/** Where each of several events comes before each of several others, their edges meet in one junction. */
export function bundle(edges: readonly Edge[]): { edges: Edge[]; junctions: string[] } {
  const junctions: string[] = [];
  const kept = edges.filter(({ meaning }) => meaning !== "before");
  let plain = edges.filter(({ meaning }) => meaning === "before");
  const join = (source: string, target: string) =>
    kept.push({ source, target, meaning: "before", label: "", links: [], throughTimes: false });

  for (;;) {
    const fans = groups(plain, ({ source }) => source).map(([source, leaving]) => ({
      source,
      targets: new Set(leaving.map(({ target }) => target)),
    }));
    const wide = fans.filter(({ targets }) => targets.size > 1);
    const byTarget = new Map(
      groups(
        wide.flatMap((fan) => [...fan.targets].map((target) => ({ fan, target }))),
        ({ target }) => target,
      ),
    );
    const best = wide
      .map((fan) => {
        const targets = [...fan.targets];
        const sources = byTarget.get(targets[0]!)!.filter(({ fan }) => targets.every((t) => fan.targets.has(t)));
        const saved = sources.length * targets.length - sources.length - targets.length;
        return { sources: new Set(sources.map(({ fan }) => fan.source)), targets: fan.targets, saved };
      })
      .reduce((a, b) => (b.saved > a.saved ? b : a), { sources: new Set(), targets: new Set(), saved: -1 });
    if (best.saved < 0) return { edges: [...kept, ...plain], junctions };
    const junction = `junction ${junctions.length}`;
    junctions.push(junction);
    for (const source of best.sources) join(source, junction);
    for (const target of best.targets) join(junction, target);
    plain = plain.filter(({ source, target }) => !(best.sources.has(source) && best.targets.has(target)));
  }
}

function layOut(events: DrawnNode[], direct: Edge[]): Part {
  const { edges, junctions } = bundle(direct);
  const dot = { events: [], lines: [], usable: true, width: JUNCTION_SIZE, height: JUNCTION_SIZE, x: 0, y: 0 };
  const nodes = [...events, ...junctions.map((id) => ({ ...dot, id }))];
  const ranker = nodes.length > MOST_FOR_BEST_RANKING ? "tight-tree" : "network-simplex";
  const graph = new Dagre().setGraph({ ranksep: 30, nodesep: 14, edgesep: 8, ranker });
  for (const { id, width, height } of nodes) graph.setNode(id, { width, height });
  for (const { source, target, label } of edges) {
    graph.setEdge(source, target, label ? { width: 5.6 * label.length, height: 10, labelpos: "c" } : {});
  }
  layout(graph);
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    nodes: nodes.map((node) => ({ ...node, x: graph.node(node.id).x, y: graph.node(node.id).y })),
    edges: edges.map((edge) => ({ ...edge, points: graph.edge(edge.source, edge.target).points })),
  };
}

/** One part for each set of connected events, in text order. An event with no order is a part of its own. */
export function layOutGraph({ nodes, edges }: Pick<Schemas["Graph"], "nodes" | "edges">): Part[] {
  const direct = edges.map(({ source, target, meanings, links, through_times }): Edge => {
    const causal = meanings.filter((meaning) => meaning === "causes" || meaning === "conditions");
    const look = { meaning: causal[0] ?? ("before" as const), label: causal.join(", "), throughTimes: through_times };
    return { source: String(source), target: String(target), links, ...look };
  });
  const whole = new graphlib.Graph();
  for (const { source, target } of direct) whole.setEdge(source, target);
  const partOf = new Map(graphlib.alg.components(whole).flatMap((ids) => ids.map((id) => [id, ids[0]!])));
  const edgesOf = new Map(groups(direct, ({ source }) => partOf.get(source)!));
  return groups(nodes.map(sized), ({ id }) => partOf.get(id) ?? id).map(([part, members]) => {
    if (edgesOf.has(part)) return layOut(members, edgesOf.get(part)!);
    const { width, height } = members[0]!;
    return { width, height, nodes: [{ ...members[0]!, x: width / 2, y: height / 2 }], edges: [] };
  });
}
