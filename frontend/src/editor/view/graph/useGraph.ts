import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";

import { api, at, send } from "../../../api/client";
import { ALWAYS_FRESH } from "../../../api/queries";
import type { Schemas } from "../../../api/types";
import type { Part } from "../../state/graph-parts";

let worker: Worker | undefined;

/** In a worker, so that typing never waits for it. */
export function layOut(graph: Pick<Schemas["Graph"], "nodes" | "edges">): Promise<Part[]> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string) => reject(new Error(`The graph could not be laid out: ${cause}`));
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data.parts) resolve(data.parts);
      else fail(data.fault);
    };
    worker ??= new Worker(new URL("./layout-worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => {
      worker = undefined;
      fail("its script did not load.");
    };
    worker.postMessage(graph, [port2]);
  });
}

/** The server's own graph, which is the one that datasets are built from. Quick edits share one request. */
export function useGraph(work: number, revision: number) {
  const query = useQuery({
    queryKey: ["graph", work],
    async queryFn() {
      const graph = await send(api.GET("/api/work/{id}/graph/", at(work)));
      return { ...graph, parts: await layOut(graph) };
    },
    refetchInterval: ({ state }) => (state.error ? 5000 : false),
    structuralSharing: false,
    ...ALWAYS_FRESH,
  });
  const { data, isFetching, isError, refetch } = query;
  useEffect(() => {
    if (data && data.revision < revision && !isFetching && !isError) void refetch();
  }, [data, revision, isFetching, isError, refetch]);
  return query;
}
