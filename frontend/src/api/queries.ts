import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";

import { SESSION } from "./cache";
import { api, ApiError, at, send, withTuples } from "./client";
import { pageAt, whole } from "./paging";
import type { Job, Schemas } from "./types";

export const isActive = (job: Job) => job.status === "queued" || job.status === "running";

type Polled = { state: { data?: { job: Job } | { job: Job }[] } };
export const whileActive = ({ state }: Polled) =>
  [state.data ?? []].flat().some(({ job }) => isActive(job)) ? 1000 : false;

// For pages that keep their own working copy: it must start from the server's state, never from a cached one.
export const ALWAYS_FRESH = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false };

const results = <Item>(list: { results: Item[] }) => list.results;

export const useSession = () =>
  useQuery({
    queryKey: SESSION,
    staleTime: Infinity,
    queryFn: () =>
      send(api.GET("/api/session/")).catch((error: unknown) => {
        if (error instanceof ApiError && error.status === 401) return null;
        throw error;
      }),
  });

export const useProjects = () =>
  useQuery({
    queryKey: ["projects"],
    queryFn: () => whole((query) => api.GET("/api/projects/", { params: { query } })).then(results),
  });

export const useProject = (id: number) =>
  useQuery({ queryKey: ["project", id], queryFn: () => send(api.GET("/api/projects/{id}/", at(id))) });

export const useMembers = (id: number) =>
  useQuery({
    queryKey: ["members", id],
    queryFn: () => whole((query) => api.GET("/api/projects/{id}/members/", pageAt(id, query))).then(results),
  });

export interface DocumentFilter {
  page: number;
  search: string;
  within?: "name" | "text" | "spans" | "links";
  person?: number;
  work?: "open" | "submitted";
  status?: Schemas["DocumentStatus"];
  stage?: number;
  beyond?: number;
}

export const useDocuments = (id: number, query: DocumentFilter) =>
  useQuery({
    queryKey: ["documents", id, query],
    queryFn: () => send(api.GET("/api/projects/{id}/documents/", { params: { path: { id }, query } })),
    placeholderData: keepPreviousData,
  });

export const useImports = (id: number, enabled = true) =>
  useQuery({
    enabled,
    queryKey: ["imports", id],
    queryFn: () => whole((query) => api.GET("/api/projects/{id}/imports/", pageAt(id, query))).then(results),
    refetchInterval: whileActive,
  });

export const useImport = (id: number) =>
  useQuery({
    queryKey: ["import", id],
    queryFn: () => send(api.GET("/api/imports/{id}/", at(id))),
    refetchInterval: whileActive,
  });

export const useStaged = (id: number, page: number, byFolder: boolean) =>
  useQuery({
    queryKey: ["staged", id, page, byFolder],
    queryFn: () =>
      send(
        api.GET("/api/imports/{id}/documents/", { params: { path: { id }, query: { page, by_folder: +byFolder } } }),
      ),
    placeholderData: keepPreviousData,
  });

export const useExports = (id: number) =>
  useQuery({
    queryKey: ["exports", id],
    queryFn: () => whole((query) => api.GET("/api/projects/{id}/exports/", pageAt(id, query))).then(results),
    refetchInterval: whileActive,
  });

export const useGuidelines = (id: number) =>
  useQuery({ queryKey: ["guidelines", id], queryFn: () => send(api.GET("/api/projects/{id}/guidelines/", at(id))) });

export const fetchAnnotations = (id: number, revision?: number) =>
  send(api.GET("/api/work/{id}/annotations/", { params: { path: { id }, query: { revision } } })).then(
    withTuples<Schemas["Revision"]>,
  );

export const useWork = (id: number) =>
  useQuery({
    queryKey: ["work", id],
    queryFn: () => send(api.GET("/api/work/{id}/", at(id))).then(withTuples<Schemas["WorkDetail"]>),
    ...ALWAYS_FRESH,
  });

export const useTasks = (id: number) =>
  useQuery({
    queryKey: ["tasks", id],
    queryFn: () => whole((query) => api.GET("/api/projects/{id}/tasks/", pageAt(id, query))).then(results),
  });

export const useAdjudication = (id: number, stage?: number) =>
  useQuery({
    queryKey: ["adjudication", id, stage],
    queryFn: () =>
      send(api.GET("/api/documents/{id}/adjudication/", { params: { path: { id }, query: { stage } } })).then(
        withTuples<Schemas["Adjudication"]>,
      ),
    ...ALWAYS_FRESH,
  });

export const useChecks = (id: number) =>
  useQuery({
    queryKey: ["checks", id],
    queryFn: () => whole((query) => api.GET("/api/projects/{id}/checks/", pageAt(id, query))).then(results),
  });

const datasetList = (id: number) =>
  queryOptions({
    queryKey: ["datasets", id],
    queryFn: () =>
      whole((query) => api.GET("/api/projects/{id}/datasets/", pageAt(id, query))).then(
        withTuples<Schemas["DatasetList"]>,
      ),
    refetchInterval: ({ state }) => whileActive({ state: { data: state.data?.results } }),
    // Forms take their first choice from this list, so it must never be an old one.
    gcTime: 0,
  });

export const useDatasetList = (id: number) => useQuery(datasetList(id));

export const useDatasets = (id: number) => useQuery({ ...datasetList(id), select: results });

export const useDataset = (id: number) =>
  useQuery({
    queryKey: ["dataset", id],
    queryFn: () => send(api.GET("/api/datasets/{id}/", at(id))).then(withTuples<Schemas["DatasetPage"]>),
    refetchInterval: whileActive,
  });

export const useModels = () =>
  useQuery({ queryKey: ["models"], queryFn: () => send(api.GET("/api/models/")).then(results), staleTime: Infinity });

export const useRuns = (id: number) =>
  useQuery({
    queryKey: ["runs", id],
    queryFn: () =>
      whole((query) => api.GET("/api/projects/{id}/runs/", pageAt(id, query)))
        .then(withTuples<Schemas["RunList"]>)
        .then(results),
    refetchInterval: whileActive,
  });

export const runQuery = (id: number) =>
  queryOptions({
    queryKey: ["run", id],
    queryFn: () => send(api.GET("/api/runs/{id}/", at(id))).then(withTuples<Schemas["RunDetail"]>),
    refetchInterval: whileActive,
  });

export const useRun = (id: number) => useQuery(runQuery(id));

export const useKnowledge = (id: number) =>
  useQuery({
    queryKey: ["knowledge", id],
    queryFn: () => whole((query) => api.GET("/api/projects/{id}/knowledge/", pageAt(id, query))).then(results),
    refetchInterval: whileActive,
  });
