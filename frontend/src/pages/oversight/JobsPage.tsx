import { Alert, Anchor, Badge, Button, Code, Text } from "@mantine/core";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import { isActive } from "../../api/queries";
import type { Job, Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { JobBadge } from "../../components/Jobs";
import { Listing } from "../../components/Listing";
import { Loaded } from "../../components/States";
import { TopPage } from "../../components/TopPage";
import { count, duration, NONE, when } from "../../format";

const KINDS: Record<Schemas["ListedJob"]["kind"], string> = {
  preview: "Read files",
  import: "Import",
  export: "Export",
  forecast: "Forecast a dataset",
  build: "Build a dataset",
  index: "Index knowledge",
  train: "Train a model",
  teach: "Train a suggester",
  suggest: "Suggest",
  predict: "Predict",
};

const detailOf = ({ status, stage, done, total, error }: Job) =>
  status === "running" ? stage + (total ? `: ${count(done)} of ${count(total)}` : "") : error;

export function JobsPage() {
  const paging = useState(1);
  const query = useQuery({
    queryKey: ["jobs", paging[0]],
    queryFn: () => send(api.GET("/api/jobs/", { params: { query: { page: paging[0], page_size: 25 } } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data ? 2000 : false),
  });
  const cancel = useMutation({ mutationFn: (id: number) => send(api.POST("/api/jobs/{id}/cancel/", at(id))) });
  return (
    <TopPage title="Workers and jobs" size="xl">
      <Loaded query={query}>
        {({ workers, results }) => (
          <>
            {[...new Set(results.filter(({ job }) => job.no_worker).map(({ queue }) => queue))].map((queue) => (
              <Alert key={queue} color="orange" icon={<IconPlugConnectedX />}>
                Jobs are waiting on the {queue} queue, and no worker takes it. Run{" "}
                <Code>docsep worker --queue {queue}</Code>.
              </Alert>
            ))}
            <SectionHeading
              title="Workers"
              about="Each takes one job at a time. Training goes to the gpu queue, and all else to default."
            />
            <Listing
              query={{ ...query, data: { results: workers, pages: 1 } }}
              empty="No worker is running."
              head={["Worker", "Device", "Queue", "State"]}
              row={({ name, device, queues, is_busy }) => [
                <b>{name}</b>,
                device,
                queues.join(", "),
                <Badge color={is_busy ? "blue" : "gray"}>{is_busy ? "Busy" : "Idle"}</Badge>,
              ]}
            />
            <SectionHeading title="Jobs" about="Of the projects in which you are an admin." />
            <Listing
              query={query}
              paging={paging}
              empty="Imports, builds and training runs appear here."
              head={["Job", "Project", "Asked for", "Status", "Time", "Details", "Actions"]}
              row={({ kind, page, project_name, created_by, worker, job }) => [
                <Anchor component={Link} to={page} size="sm" fw={600}>
                  {KINDS[kind]}
                </Anchor>,
                project_name,
                `${when(job.created_at)} by ${created_by}`,
                <JobBadge job={job} />,
                job.seconds === null ? NONE : duration(job.seconds),
                <Text size="xs" c="dimmed" maw={280} lineClamp={3}>
                  {detailOf(job)}
                  {job.status === "running" && ` · ${worker}`}
                </Text>,
                isActive(job) && (
                  <Button
                    size="xs"
                    variant="default"
                    loading={job.cancel_requested}
                    onClick={() => cancel.mutate(job.id)}
                  >
                    Cancel
                  </Button>
                ),
              ]}
            />
          </>
        )}
      </Loaded>
    </TopPage>
  );
}
