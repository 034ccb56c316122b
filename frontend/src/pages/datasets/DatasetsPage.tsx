import { Anchor, Button, Modal, Paper, Stack, Table } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconDatabase, IconHammer } from "@tabler/icons-react";
import { Link } from "react-router";

import { useDatasets } from "../../api/queries";
import { SectionHeading } from "../../components/Headings";
import { JobBadge } from "../../components/Jobs";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count, when } from "../../format";
import { BuildForm } from "./BuildForm";
import { SPLIT_LABELS, SPLITS } from "./splits";

export function DatasetsPage() {
  const project = useCurrentProject();
  const [building, dialog] = useDisclosure();
  return (
    <Stack>
      <SectionHeading
        title="Datasets"
        about="What-happens-next questions from the gold documents. A dataset never changes."
      >
        <Button leftSection={<IconHammer size={16} />} onClick={dialog.open}>
          Build dataset
        </Button>
      </SectionHeading>
      <Paper>
        <Loaded query={useDatasets(project.id)}>
          {(datasets) =>
            datasets.length ? (
              <Table
                highlightOnHover
                data={{
                  head: ["Dataset", "Status", "Recipe", ...SPLIT_LABELS, "Started"],
                  body: datasets.map(({ id, number, job, options, manifest }) => [
                    <Anchor component={Link} to={String(id)} size="sm" fw={600}>
                      Dataset {number}
                    </Anchor>,
                    <JobBadge job={job} />,
                    options.recipe,
                    ...SPLITS.map((split) => (manifest ? count(manifest.counts[split] ?? 0) : "–")),
                    when(job.created_at),
                  ]),
                }}
              />
            ) : (
              <Empty icon={IconDatabase} title="No datasets yet">
                Once some documents have gold, build questions from their event logic graphs.
              </Empty>
            )
          }
        </Loaded>
      </Paper>
      <Modal opened={building} onClose={dialog.close} title="Build dataset">
        <BuildForm project={project} />
      </Modal>
    </Stack>
  );
}
