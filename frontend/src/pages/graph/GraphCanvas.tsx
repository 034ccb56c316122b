import { ActionIcon, Box } from "@mantine/core";
import { IconMaximize, IconMinus, IconPlus } from "@tabler/icons-react";
import cytoscape from "cytoscape";
import dagre from "cytoscape-dagre";
import { useEffect, useRef } from "react";

import type { Schemas } from "../../api/types";
import { linkColour } from "../../editor/view/colours";
import { shorten } from "../../format";

cytoscape.use(dagre);

const READABLE_ZOOM = 0.8;
const WORDS_SHOWN = 4;

const STYLE: cytoscape.StylesheetJson = [
  {
    selector: "node",
    style: {
      label: "data(label)",
      width: "data(width)",
      height: "data(height)",
      shape: "round-rectangle",
      "text-valign": "center",
      "text-wrap": "wrap",
      "line-height": 1.25,
      "font-family": "Inter Variable, sans-serif",
      "font-size": 13,
      "background-color": "#dbe4ff",
      "border-color": "#748ffc",
      "border-width": 1,
    },
  },
  {
    selector: "node[!usable]",
    style: { "background-color": "#ffe3e3", "border-color": "#e03131", "border-style": "dashed" },
  },
  { selector: "node.chosen", style: { "background-color": "#ffec99", "border-color": "#212529", "border-width": 2 } },
  {
    selector: "edge",
    style: {
      label: "data(label)",
      width: 1.2,
      "curve-style": "bezier",
      "target-arrow-shape": "triangle",
      "line-color": "data(colour)",
      "target-arrow-color": "data(colour)",
      color: "data(colour)",
      "font-size": 10,
      "text-background-color": "white",
      "text-background-opacity": 1,
      "text-margin-y": -3,
    },
  },
  { selector: "edge[?throughTimes]", style: { "line-style": "dashed" } },
];

function elementsOf({ nodes, edges }: Schemas["Graph"]): cytoscape.ElementDefinition[] {
  const linked = new Set(edges.flatMap(({ source, target }) => [source, target]));
  return [
    ...nodes
      .filter(({ id, usable, words }) => linked.has(id) || !usable || words.length > 1)
      .map(({ id, words, usable }) => {
        const lines = words.slice(0, WORDS_SHOWN).map((phrase) => shorten(phrase, 24));
        if (words.length > WORDS_SHOWN) lines.push(`and ${words.length - WORDS_SHOWN} more`);
        const width = 24 + 7.2 * Math.max(...lines.map((line) => line.length));
        return { data: { id: String(id), label: lines.join("\n"), width, height: 10 + 16 * lines.length, usable } };
      }),
    ...edges.map(({ source, target, meanings, through_times }) => {
      const causal = meanings.filter((meaning) => meaning === "causes" || meaning === "conditions");
      const look = { label: causal.join(", "), colour: linkColour(causal[0] ?? "before"), throughTimes: through_times };
      return { data: { source: String(source), target: String(target), ...look } };
    }),
  ];
}

interface Props {
  graph: Schemas["Graph"];
  selected: number | null;
  onSelect: (node: number) => void;
}

export function GraphCanvas({ graph, selected, onSelect }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const canvas = useRef<cytoscape.Core>(null);

  useEffect(() => {
    const drawn = cytoscape({
      container: container.current,
      elements: elementsOf(graph),
      style: STYLE,
      layout: { name: "dagre", rankSep: 34, nodeSep: 28, padding: 24 } as cytoscape.LayoutOptions,
      autounselectify: true,
      maxZoom: 1.6,
      minZoom: 0.1,
    });
    if (drawn.zoom() < READABLE_ZOOM) {
      // A long graph starts at its top and is scrolled; a wide one shrinks until all of its width shows.
      const fitsWidth = (drawn.width() - 48) / drawn.elements().boundingBox().w;
      drawn.zoom(Math.min(READABLE_ZOOM, fitsWidth)).center();
      drawn.panBy({ x: 0, y: 24 - drawn.elements().renderedBoundingBox().y1 });
    }
    drawn.on("tap", "node", (event) => onSelect(Number(event.target.id())));
    canvas.current = drawn;
    return () => drawn.destroy();
  }, [graph, onSelect]);

  useEffect(() => {
    const drawn = canvas.current!;
    drawn.nodes().removeClass("chosen");
    const node = drawn.getElementById(String(selected)).addClass("chosen");
    if (node.empty()) return;
    const { x, y } = node.renderedPosition();
    if (x < 0 || y < 0 || x > drawn.width() || y > drawn.height()) drawn.animate({ center: { eles: node } });
  }, [selected]);

  function zoomBy(factor: number) {
    const drawn = canvas.current!;
    drawn.zoom({ level: drawn.zoom() * factor, renderedPosition: { x: drawn.width() / 2, y: drawn.height() / 2 } });
  }

  return (
    <Box pos="relative" h="100%" style={{ overflow: "hidden" }}>
      <Box ref={container} h="100%" role="img" aria-label="Event logic graph" />
      <ActionIcon.Group orientation="vertical" pos="absolute" top={16} left={20}>
        <ActionIcon variant="default" size="lg" aria-label="Zoom in" onClick={() => zoomBy(1.25)}>
          <IconPlus size={16} />
        </ActionIcon>
        <ActionIcon variant="default" size="lg" aria-label="Zoom out" onClick={() => zoomBy(0.8)}>
          <IconMinus size={16} />
        </ActionIcon>
        <ActionIcon
          variant="default"
          size="lg"
          aria-label="Show all"
          onClick={() => canvas.current?.fit(undefined, 24)}
        >
          <IconMaximize size={16} />
        </ActionIcon>
      </ActionIcon.Group>
    </Box>
  );
}
