import { Alert, Badge, Button, Group, Progress, Stack, Text } from "@mantine/core";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";

import { api, at, send } from "../api/client";
import { isActive } from "../api/queries";
import type { Job } from "../api/types";
import { capitalise, count } from "../format";
import { ErrorMessage } from "./States";

const COLOURS = { queued: "gray", running: "blue", finished: "teal", failed: "red", cancelled: "gray" };

export function JobBadge({ job }: { job: Job }) {
  if (job.no_worker) return <Badge color="orange">No worker</Badge>;
  return <Badge color={COLOURS[job.status]}>{capitalise(job.status)}</Badge>;
}

/** Progress while a job runs, and the cause and a way on if it stopped. Nothing once it has finished. */
export function JobProgress({ job }: { job: Job }) {
  const cancel = useMutation({ mutationFn: () => send(api.POST("/api/jobs/{id}/cancel/", at(job.id))) });
  const retry = useMutation({ mutationFn: () => send(api.POST("/api/jobs/{id}/retry/", at(job.id))) });
  if (job.status === "finished") return null;
  if (!isActive(job)) {
    return (
      <Stack gap="xs">
        <ErrorMessage message={job.error} />
        <Group>
          <Button variant="default" size="xs" loading={retry.isPending} onClick={() => retry.mutate()}>
            {job.status === "cancelled" ? "Resume" : "Try again"}
          </Button>
        </Group>
      </Stack>
    );
  }
  const measured = job.status === "running" && job.total > 0;
  return (
    <Stack gap="xs">
      {job.no_worker && (
        <Alert color="orange" icon={<IconPlugConnectedX />}>
          No worker is running for this job. It will start once one is: run <code>docsep worker</code>.
        </Alert>
      )}
      <Group justify="space-between">
        <Text size="sm" role="status">
          {job.status === "queued" ? "Waiting for a worker to be free" : job.stage || "Starting"}
          {measured && `: ${count(job.done)} of ${count(job.total)}`}
        </Text>
        <Button variant="default" size="xs" loading={job.cancel_requested} onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      </Group>
      <Progress
        aria-label="Progress"
        value={measured ? (100 * job.done) / job.total : 100}
        color={measured ? undefined : "gray.4"}
        animated={!measured}
      />
    </Stack>
  );
}
