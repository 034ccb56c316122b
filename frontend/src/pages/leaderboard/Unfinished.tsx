import { Alert, Anchor, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import { isActive } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { JobProgress } from "../../components/Jobs";
import { plural } from "../../format";

type Run = Schemas["RunSummary"];

const FAILURES_SHOWN = 5;

const RunLink = ({ run }: { run: Run }) => (
  <Anchor component={Link} to={`/projects/${run.project}/runs/${run.id}`} underline="always" inherit>
    {run.model}
    {run.fold && `, fold ${run.fold}`}, seed {run.seed}
  </Anchor>
);

export function Unfinished({ dataset, runs }: { dataset: number; runs: Run[] }) {
  const cancel = useMutation({
    mutationFn: () => send(api.POST("/api/datasets/{id}/leaderboard/cancel/", at(dataset))),
  });
  const [active, failed] = [runs.filter(({ job }) => isActive(job)), runs.filter(({ job }) => job.status === "failed")];
  const first = active.find(({ job }) => job.status === "running") ?? active[0];
  return (
    <>
      {first && (
        <Paper p="md" role="group" aria-label="Runs to go">
          <Stack gap="xs">
            <Group justify="space-between">
              <Text size="sm" fw={600}>
                {plural(active.length, "run")} to go. Now: <RunLink run={first} />
              </Text>
              <Button variant="default" size="xs" loading={cancel.isPending} onClick={() => cancel.mutate()}>
                Cancel all
              </Button>
            </Group>
            <JobProgress job={first.job} />
          </Stack>
        </Paper>
      )}
      {failed.length > 0 && (
        <Alert color="red" icon={<IconAlertTriangle />} title={`${plural(failed.length, "run")} failed`}>
          {failed.slice(-FAILURES_SHOWN).map((run) => (
            <div key={run.id}>
              <RunLink run={run} />: {run.job.error}
            </div>
          ))}
        </Alert>
      )}
    </>
  );
}
