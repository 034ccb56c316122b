import { ActionIcon, Button, Group, Loader, Menu, Text } from "@mantine/core";
import { useElementSize, useMergedRef } from "@mantine/hooks";
import { IconDownload, IconMaximize, IconMinus, IconPlus, IconSitemap } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { type MouseEvent, useDeferredValue, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";

import { Empty, Loaded } from "../../../components/States";
import { download } from "../../../components/download";
import { plural } from "../../../format";
import { pick } from "../../state/actions";
import type { Editor } from "../../state/editor";
import { arrange, type Drawing, SMALLEST_READABLE_ZOOM } from "../../state/graph-parts";
import { goToLink, goToSpan } from "../../state/moves";
import { ink } from "../colours";
import { useEditorState } from "../useEditor";
import { ON_SCREEN, type Palette, Picture } from "./Picture";
import { useGraph } from "./useGraph";

const BAND_STEP = 400;

type Graph = NonNullable<ReturnType<typeof useGraph>["data"]>;

export function GraphPanel({ editor }: { editor: Editor }) {
  const { revision, unsaved } = useEditorState(editor, ({ revision, unsaved }) => ({ revision, unsaved }));
  const query = useGraph(editor.work.id, revision);
  return (
    <Loaded query={query}>
      {(graph) =>
        graph.nodes.length ? (
          <GraphView editor={editor} graph={graph} isBehind={unsaved > 0 || graph.revision < revision} />
        ) : (
          <Empty icon={IconSitemap} title="No events yet">
            Events appear here as they are marked, and links put them in order.
          </Empty>
        )
      }
    </Loaded>
  );
}

async function saveAsSvg({ work, types }: Editor, drawing: Drawing) {
  const { renderToStaticMarkup } = await import("react-dom/server");
  const onPaper = { paper: "#fff", text: "#212529", node: "#dbe4ff", faulty: "#ffe3e3", border: "#5c7cfa", chosen: "" };
  const palette: Palette = { ...onPaper, edge: ({ meaning }) => types.linkColour(meaning) };
  // XML cannot hold control characters, even escaped.
  const svg = renderToStaticMarkup(<Picture drawing={drawing} palette={palette} />).replace(/\p{Cc}/gu, " ");
  download(`${work.title}.svg`, new Blob([svg], { type: "image/svg+xml" }));
}

function GraphView({ editor, graph, isBehind }: { editor: Editor; graph: Graph; isBehind: boolean }) {
  const { spanId, linkId } = useDeferredValue(useEditorState(editor, ({ spanId, linkId }) => ({ spanId, linkId })));
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: measured, width, height } = useElementSize<HTMLDivElement>();
  const ref = useMergedRef(scroller, measured);
  const parts = useDeferredValue(graph.parts);
  const drawing = useMemo(() => arrange(parts, width), [parts, width]);
  const [chosenZoom, setZoom] = useState<number>();
  const [scrolled, setScrolled] = useState(0);
  const zoom = chosenZoom ?? Math.max(SMALLEST_READABLE_ZOOM, width / drawing.width);
  const saving = useMutation({ mutationFn: () => saveAsSvg(editor, drawing), meta: { keepsCache: true } });
  const palette = useMemo(
    (): Palette => ({
      ...ON_SCREEN,
      edge: ({ meaning }) => ink(editor.types.linkColour(meaning)),
    }),
    [editor],
  );

  const reveal = useEffectEvent(() => {
    const [pane, node] = [scroller.current!, drawing.nodes.find(({ events }) => events.includes(spanId ?? ""))];
    if (!node || !width) return;
    const [x, y] = [node.x * zoom - pane.scrollLeft, node.y * zoom - pane.scrollTop];
    if (x < 30 || x > width - 30 || y < 20 || y > height - 20) pane.scrollBy(x - width / 2, y - height / 2);
  });
  useEffect(() => reveal(), [spanId, drawing, zoom]);

  function press({ target }: MouseEvent) {
    const { event, link } = (target as Element).closest<SVGElement>("[data-event], [data-link]")?.dataset ?? {};
    const drawn = editor.state.annotations.links.get(link ?? "");
    if (drawn) goToLink(editor, drawn);
    if (!event) return;
    pick(editor, [event]);
    goToSpan(editor, editor.state.spanId ?? event, editor.state.annotations.links.get(editor.state.linkId ?? ""));
  }

  const counts = [plural(graph.nodes.length, "node"), plural(graph.edges.length, "edge")];
  if (graph.implied_edges) counts.push(`${plural(graph.implied_edges, "implied edge")} folded away`);
  const zooms = [
    { label: "Zoom out", Icon: IconMinus, to: Math.max(0.1, zoom / 1.25) },
    { label: "Zoom in", Icon: IconPlus, to: Math.min(3, zoom * 1.25) },
    { label: "Fit the width", Icon: IconMaximize, to: width / drawing.width },
  ];
  return (
    <div className="graph-panel">
      <Group gap="xs" wrap="nowrap" px="md" py={8}>
        <Text size="sm" fw={600}>
          {counts.join(" · ")}
        </Text>
        {isBehind && <Loader size={14} role="status" aria-label="Waiting for the latest edits" />}
        <ActionIcon.Group ml="auto">
          {zooms.map(({ label, Icon, to }) => (
            <ActionIcon key={label} variant="default" size={30} aria-label={label} onClick={() => setZoom(to)}>
              <Icon size={15} />
            </ActionIcon>
          ))}
        </ActionIcon.Group>
        <Menu position="bottom-end">
          <Menu.Target>
            <Button
              size="xs"
              flex="none"
              variant="default"
              leftSection={<IconDownload size={15} />}
              loading={saving.isPending}
            >
              Save
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={() => saving.mutate()}>SVG picture</Menu.Item>
            {Object.entries({ graphml: "GraphML", "graph-json": "JSON for networkx" }).map(([to, name]) => (
              <Menu.Item key={to} component="a" href={`/api/work/${editor.work.id}/graph/file/?to=${to}`} download>
                {name}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </Group>
      <div
        ref={ref}
        className="graph-pane"
        role="group"
        aria-label="Graph"
        tabIndex={0}
        onClick={press}
        onScroll={({ currentTarget }) => setScrolled(Math.floor(currentTarget.scrollTop / BAND_STEP) * BAND_STEP)}
      >
        <Picture
          {...{ drawing, palette, zoom, spanId, linkId }}
          band={[(scrolled - BAND_STEP) / zoom, (scrolled + height + 2 * BAND_STEP) / zoom]}
        />
      </div>
      <Text size="xs" c="dimmed" px="md" py={6}>
        Time runs downwards. Events that happen together share a box. All that lead into a dot precede all that leave
        it. Dashed edges follow from times; ⚠ marks a contradiction or a cycle of causes.
      </Text>
    </div>
  );
}
