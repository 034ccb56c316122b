import { Alert, Button, Text } from "@mantine/core";
import { IconAlertTriangle, IconSitemap } from "@tabler/icons-react";
import { type CSSProperties, useMemo, useState } from "react";
import { Link } from "react-router";

import { useGraph } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { WorkspaceHeading } from "../../components/Headings";
import { useIdParam } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { IndexedText } from "../../editor/state/text";
import { TextSurface } from "../../editor/view/TextSurface";
import { plural } from "../../format";
import { GraphCanvas } from "./GraphCanvas";

export function GraphPage() {
  return <Loaded query={useGraph(useIdParam())}>{(graph) => <GraphView graph={graph} />}</Loaded>;
}

function GraphView({ graph }: { graph: Schemas["Graph"] }) {
  const text = useMemo(() => new IndexedText(graph.text), [graph.text]);
  const [selected, setSelected] = useState<number | null>(null);
  const marks = graph.nodes.flatMap(({ id, events }) =>
    events.map((event) => ({ ...event, node: id, state: id === selected ? "selected" : undefined })),
  );
  const about = [
    "Event logic graph",
    plural(graph.nodes.length, "node"),
    plural(graph.edges.length, "edge"),
    ...(graph.implied_edges ? [`${plural(graph.implied_edges, "implied edge")} folded away`] : []),
  ];
  return (
    <div className="workspace" style={{ "--side-width": "44%" } as CSSProperties}>
      <WorkspaceHeading
        project={graph.project}
        title={graph.title}
        about={about.join(" · ")}
        provenance={graph.provenance}
      >
        <Button component={Link} to={`/work/${graph.gold}`} variant="default">
          Edit gold
        </Button>
      </WorkspaceHeading>
      <section>
        {graph.edges.length || graph.contradictions.length ? (
          <GraphCanvas graph={graph} selected={selected} onSelect={setSelected} />
        ) : (
          <Empty icon={IconSitemap} title="No order to draw">
            No gold link puts one event before another, or makes one the cause or condition of another.
          </Empty>
        )}
      </section>
      <aside>
        {graph.contradictions.map((links) => (
          <Alert
            key={links.join()}
            color="red"
            icon={<IconAlertTriangle />}
            title="These links contradict each other"
            mb="sm"
          >
            {links.join("; ")}. The events involved stay out of questions until the gold is corrected.
          </Alert>
        ))}
        <Text size="xs" c="dimmed" mb="sm">
          Time runs downwards. Events that happen together share a node, and a dashed edge is order that follows from
          times. Events with no order are not drawn. Click one in either pane to find it in the other.
        </Text>
        <TextSurface
          compact
          text={text}
          marks={marks}
          reveal={marks.find(({ state }) => state)?.id}
          onPick={([id]) => setSelected(marks.find((mark) => mark.id === id)!.node)}
        />
      </aside>
    </div>
  );
}
