import { useDidUpdate } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useLocation } from "react-router";

import { isActive, useImports, useProject } from "../api/queries";

/** A project outlives its pages, so it is read again on each of them, and when an import ends on any. */
export function useFreshProject(id: number) {
  const [query, queryClient] = [useProject(id), useQueryClient()];
  useDidUpdate(() => void query.refetch(), [useLocation().pathname]);

  const ended = (useImports(id, query.data?.role === "admin").data ?? [])
    .filter(({ job }) => !isActive(job))
    .map(({ job }) => job.id)
    .join();
  useEffect(() => {
    if (!ended) return;
    for (const subject of ["documents", "project", "tasks"])
      void queryClient.invalidateQueries({ queryKey: [subject, id] });
  }, [ended, id, queryClient]);
  return query;
}
