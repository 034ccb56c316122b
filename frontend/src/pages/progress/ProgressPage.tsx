import { Anchor, Button, Paper, SimpleGrid, Stack, Table, Text, Title } from "@mantine/core";
import { IconActivity } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { sum } from "d3-array";
import { useState } from "react";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import type { Project, Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count, plural } from "../../format";
import { ReassignDialog } from "../documents/ReassignDialog";
import { stageChoices, stageName } from "../stages";
import { StatusBar } from "../StatusBar";
import { PeopleProgress } from "./PeopleProgress";

export function ProgressPage() {
  const project = useCurrentProject();
  const query = useQuery({
    queryKey: ["progress", project.id],
    queryFn: () => send(api.GET("/api/projects/{id}/progress/", at(project.id))),
  });
  return (
    <Stack>
      <SectionHeading title="Progress" about="Where the documents are, and how each person is doing." />
      <Loaded query={query}>
        {({ documents, stages, people, skips }) => (
          <>
            <SimpleGrid cols={{ base: 1, sm: stages.length }}>
              {stages.map(({ closed, current }, stage) => (
                <Paper key={stage} p="md" role="group" aria-label={stageName(project, stage)}>
                  <Title order={3}>
                    {stages.length > 1 ? stageChoices(project)[stage]!.label : stageName(project, stage)}
                  </Title>
                  <Text size="sm" c="dimmed" mb="sm">
                    {count(closed)} of {plural(documents, "document")} closed
                  </Text>
                  <StatusBar
                    counts={{ ...current, gold: closed }}
                    earlier={documents - closed - sum(Object.values(current))}
                  />
                </Paper>
              ))}
            </SimpleGrid>
            {people.length ? (
              <PeopleProgress project={project} people={people} />
            ) : (
              <Paper>
                <Empty icon={IconActivity} title="Nobody has started">
                  People appear here once they have been given a document, or have taken one.
                </Empty>
              </Paper>
            )}
            {skips.length > 0 && <Skips project={project} skips={skips} />}
          </>
        )}
      </Loaded>
    </Stack>
  );
}

function Skips({ project, skips }: { project: Project; skips: Schemas["Skip"][] }) {
  const [moving, setMoving] = useState<Schemas["Skip"]>();
  return (
    <>
      <SectionHeading title="Skipped" about="A skipped document has a free place again." />
      <Paper>
        <Table
          data={{
            head: ["Document", "By", "Stage", "Reason", "Place"],
            body: skips.map((skip) => [
              <Anchor component={Link} to={`/work/${skip.work}`} size="sm">
                {skip.title}
              </Anchor>,
              skip.username,
              stageName(project, skip.stage),
              skip.reason,
              skip.is_vacant ? (
                <Button size="xs" variant="default" onClick={() => setMoving(skip)}>
                  Reassign
                </Button>
              ) : (
                "Filled"
              ),
            ]),
          }}
        />
      </Paper>
      {moving && (
        <ReassignDialog
          project={project.id}
          work={moving.work}
          stage={moving.stage}
          from={moving.username}
          onClose={() => setMoving(undefined)}
        />
      )}
    </>
  );
}
