import { Anchor, Badge, Button, Modal, Paper, Stack, Table } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconListCheck } from "@tabler/icons-react";
import { Link, useSearchParams } from "react-router";

import { useChecks } from "../../api/queries";
import { SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count, when } from "../../format";
import { NewCheckForm } from "./CheckForms";

export function ChecksPage() {
  const project = useCurrentProject();
  const dataset = Number(useSearchParams()[0].get("dataset")) || undefined;
  const [starting, dialog] = useDisclosure(dataset !== undefined);
  return (
    <Stack>
      <SectionHeading
        title="Checks"
        about="Two people answer a dataset's questions without the key. That gives human accuracy, and finds the ambiguous ones."
      >
        {project.role === "admin" && (
          <Button leftSection={<IconListCheck size={16} />} onClick={dialog.open}>
            Start a check
          </Button>
        )}
      </SectionHeading>
      <Paper>
        <Loaded query={useChecks(project.id)}>
          {(checks) =>
            checks.length ? (
              <Table
                data={{
                  head: ["Questions", "Number", "Answered", "Outcome", "Started"],
                  body: checks.map(
                    ({ id, dataset_number, split, questions, checkers, outcome_number, created_at, is_hidden }) => [
                      <Anchor component={Link} to={is_hidden ? `/checks/${id}/answers` : String(id)} size="sm" fw={600}>
                        Dataset {dataset_number}, {split}
                      </Anchor>,
                      count(questions),
                      checkers.map(({ username, answered }) => `${username}: ${count(answered)}`).join(" · "),
                      outcome_number ? (
                        <Badge color="teal">Dataset {outcome_number}</Badge>
                      ) : (
                        <Badge color="blue">Open</Badge>
                      ),
                      when(created_at),
                    ],
                  ),
                }}
              />
            ) : (
              <Empty icon={IconListCheck} title="No checks yet">
                An admin can start one on the validation or test questions of any dataset.
              </Empty>
            )
          }
        </Loaded>
      </Paper>
      <Modal opened={starting} onClose={dialog.close} title="Start a check">
        <NewCheckForm project={project.id} dataset={dataset} />
      </Modal>
    </Stack>
  );
}
