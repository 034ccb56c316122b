import { Anchor, Button, Paper, Stack, Table } from "@mantine/core";
import { IconDatabase, IconHammer } from "@tabler/icons-react";
import { Link } from "react-router";

import { useDatasets } from "../../api/queries";
import { SectionHeading } from "../../components/Headings";
import { JobBadge } from "../../components/Jobs";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count, when } from "../../format";
import { SPLIT_LABELS, SPLITS } from "./splits";

export function DatasetsPage() {
  const project = useCurrentProject();
  return (
    <Stack>
      <SectionHeading
        title="Datasets"
        about="What-happens-next questions from the gold documents. A dataset never changes."
      >
        <Button leftSection={<IconHammer size={16} />} component={Link} to="new">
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
                    `${options.recipe}${options.folds ? `, ${options.folds} folds` : ""}`,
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
    </Stack>
  );
}
