import { Anchor, Button, Modal, Paper, Stack, Table, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconChartLine, IconPlayerPlay } from "@tabler/icons-react";
import { Link, useSearchParams } from "react-router";

import { useRuns } from "../../api/queries";
import { SectionHeading } from "../../components/Headings";
import { JobBadge } from "../../components/Jobs";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { duration, percent } from "../../format";
import { TrainForm } from "./TrainForm";
import { TrainingNav } from "./TrainingNav";

export function RunsPage() {
  const project = useCurrentProject();
  const dataset = useSearchParams()[0].get("dataset");
  const [starting, dialog] = useDisclosure(dataset !== null);
  return (
    <Stack>
      <TrainingNav current="" />
      <SectionHeading
        title="Training"
        about="Runs go to a worker, one at a time. The leaderboard compares those on one dataset."
      >
        <Button leftSection={<IconPlayerPlay size={16} />} onClick={dialog.open}>
          Train a model
        </Button>
      </SectionHeading>
      <Paper>
        <Loaded query={useRuns(project.id)}>
          {(runs) =>
            runs.length ? (
              <Table
                highlightOnHover
                data={{
                  head: ["Model", "Preset", "Dataset", "Status", "Time", "Validation", "Test accuracy (95% interval)"],
                  body: runs.map(({ id, model, preset, dataset_number, fold, seed, sample, job, validation, test }) => [
                    <Anchor component={Link} to={`/projects/${project.id}/runs/${id}`} size="sm" fw={600}>
                      {model}
                    </Anchor>,
                    preset,
                    `Dataset ${dataset_number}${fold ? `, fold ${fold}` : ""}${seed ? `, seed ${seed}` : ""}${sample < 1 ? ", sampled" : ""}`,
                    <JobBadge job={job} />,
                    job.seconds === null ? "–" : duration(job.seconds),
                    validation ? percent(validation.accuracy) : "–",
                    test ? (
                      <Text size="sm">
                        <b>{percent(test.accuracy)}</b> ({test.interval.map(percent).join(" to ")})
                      </Text>
                    ) : (
                      "–"
                    ),
                  ]),
                }}
              />
            ) : (
              <Empty icon={IconChartLine} title="No runs yet">
                Train a model on one of this project's datasets to see how well it predicts what happens next.
              </Empty>
            )
          }
        </Loaded>
      </Paper>
      <Modal opened={starting} onClose={dialog.close} title="Train a model" size="lg">
        <TrainForm project={project.id} preferredDataset={dataset} />
      </Modal>
    </Stack>
  );
}
