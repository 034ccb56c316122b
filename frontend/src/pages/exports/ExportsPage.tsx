import { Button, Grid, Group, List, Paper, Stack, Text } from "@mantine/core";
import { IconDownload, IconPackageExport } from "@tabler/icons-react";
import { Link } from "react-router";

import { useExports } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count, listed, plural, when } from "../../format";
import { ExportForm } from "./ExportForm";
import { FORMATS } from "./formats";

export function ExportsPage() {
  const project = useCurrentProject();
  return (
    <Stack>
      <SectionHeading title="Export" about="Each export is one zip file. Your last ten are kept here.">
        <Button component={Link} to={`/projects/${project.id}/`} variant="default">
          All documents
        </Button>
      </SectionHeading>
      <Grid>
        <Grid.Col span={{ sm: 5 }}>
          <Paper p="md">
            <ExportForm project={project.id} />
          </Paper>
        </Grid.Col>
        <Grid.Col span={{ sm: 7 }}>
          <Loaded query={useExports(project.id)}>
            {(exports) =>
              exports.length ? (
                <Stack>
                  {exports.map((listing) => (
                    <ExportCard key={listing.job.id} {...listing} />
                  ))}
                </Stack>
              ) : (
                <Paper>
                  <Empty icon={IconPackageExport} title="No exports yet">
                    Choose a format. The file appears here, with a list of anything that the format cannot hold.
                  </Empty>
                </Paper>
              )
            }
          </Loaded>
        </Grid.Col>
      </Grid>
    </Stack>
  );
}

const size = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

function ExportCard({ to, job, report }: Schemas["ExportListing"]) {
  return (
    <Paper p="md" role="group" aria-label="Export">
      <Stack gap="xs">
        <Group gap="sm" wrap="nowrap">
          <JobBadge job={job} />
          <Text size="sm" flex={1}>
            <b>{FORMATS.find(({ value }) => value === to)?.label}</b> · {when(job.created_at)}
          </Text>
          {report && (
            <Button
              component="a"
              href={`/api/exports/${job.id}/`}
              download
              variant="light"
              size="xs"
              leftSection={<IconDownload size={14} />}
            >
              Download ({size(report.size)})
            </Button>
          )}
        </Group>
        <JobProgress job={job} />
        {report && <Contents report={report} />}
      </Stack>
    </Paper>
  );
}

function Contents({ report }: { report: Schemas["ExportReport"] }) {
  const losses = Object.entries(report.left_out);
  return (
    <>
      <Text size="sm">
        Folders: {listed(Object.entries(report.folders).map(([name, documents]) => `${name} (${count(documents)})`))}.
        {report.omission_count > 0 &&
          ` Not included: ${plural(report.omission_count, "document")}; docsep-contents.csv in the file says why.`}
      </Text>
      {losses.length > 0 && (
        <div>
          <Text size="sm" fw={600}>
            Left out or changed for this format
          </Text>
          <List size="sm" pr="md">
            {losses.map(([what, times]) => (
              <List.Item key={what}>
                {what} ({count(times)})
              </List.Item>
            ))}
          </List>
        </div>
      )}
    </>
  );
}
