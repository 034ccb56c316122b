import { Switch } from "@mantine/core";
import { useElementSize, useMergedRef } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState } from "react";

import type { Schemas } from "../../api/types";
import { Loaded } from "../../components/States";
import { arrange } from "../../editor/state/graph-parts";
import { ON_SCREEN, type Palette, Picture } from "../../editor/view/graph/Picture";
import { layOut } from "../../editor/view/graph/useGraph";
import { questionOnly, tagged } from "./questionGraphs";

const PALETTE: Palette = {
  ...ON_SCREEN,
  edge: ({ label }) => (label ? "var(--mantine-color-orange-text)" : "var(--mantine-color-dimmed)"),
};

interface Props {
  graph: Schemas["DescribedGraph"];
  question: Schemas["Question"];
  tags: Map<string, string>;
  focus: string;
}

export function QuestionGraph({ graph, question, tags, focus }: Props) {
  const [whole, setWhole] = useState(false);
  const pane = useRef<HTMLDivElement>(null);
  const { ref: measured, width } = useElementSize<HTMLDivElement>();
  const ref = useMergedRef(pane, measured);
  const query = useQuery({
    queryKey: ["question graph", question.id, whole],
    queryFn: () => layOut(tagged(whole ? graph : questionOnly(graph, question), tags)),
    gcTime: 0,
    staleTime: Infinity,
  });
  const drawing = useMemo(() => query.data && arrange(query.data, width), [query.data, width]);
  useEffect(() => {
    const node = drawing?.nodes.find(({ events }) => events.includes(focus));
    if (node) pane.current!.scrollTo(node.x - width / 2, node.y - pane.current!.clientHeight / 2);
  }, [drawing, focus, width]);
  return (
    <>
      <Switch label="The whole document’s graph" size="xs" p="sm" checked={whole} onChange={() => setWhole(!whole)} />
      <div ref={ref} className="question-pane" tabIndex={0} role="group" aria-label="Graph">
        <Loaded query={{ ...query, data: drawing }}>
          {(shown) => <Picture drawing={shown} palette={PALETTE} spanId={focus} marked={tags} />}
        </Loaded>
      </div>
    </>
  );
}
