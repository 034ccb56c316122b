import { Button, Group, Paper, SimpleGrid, Stack, Textarea } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconDatabase, IconHammer } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { Link, useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { useDatasetList } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { plural } from "../../format";
import { Forecast } from "./Forecast";
import { DEFAULTS, type Settings } from "./settings";
import { SettingsFields } from "./SettingsFields";

const CREDITS = [
  ["title", "Title", "What happens next in supply contracts"],
  ["sources", "Sources", "Where the texts come from"],
  ["licence", "Licence", "CC BY 4.0"],
  ["labelled_by", "Labelled by", "Which people, or which model"],
] as const;

export function BuildPage() {
  const project = useCurrentProject();
  const list = useDatasetList(project.id);
  if (!project.statuses?.gold) {
    return (
      <Paper>
        <Empty icon={IconDatabase} title="No gold to build from">
          No document has gold for every stage yet. Adjudicate some documents, or upload annotated files.
        </Empty>
      </Paper>
    );
  }
  return (
    <Loaded query={list}>
      {({ results, splits_from }) => (
        <Building project={project} earlier={results.find(({ id }) => id === splits_from)} />
      )}
    </Loaded>
  );
}

function Building({ project, earlier }: { project: Project; earlier?: Schemas["DatasetDetail"] }) {
  const navigate = useNavigate();
  const [settings, setSettings] = useState<Settings>({ ...DEFAULTS, ...earlier?.options });
  const [recipe, setRecipe] = useState(settings.recipe);
  const [wantsSplits, setWantsSplits] = useState(true);
  const [credits, setCredits] = useState(earlier?.credits ?? {});
  const keepsSplits = wantsSplits && (!earlier || (earlier.options.folds ?? 0) === settings.folds);
  const request = useMemo(() => ({ ...settings, keep_splits: keepsSplits }), [settings, keepsSplits]);
  const [settled] = useDebouncedValue(request, 600);
  const build = useMutation({
    mutationFn: () =>
      send(api.POST("/api/projects/{id}/datasets/", { ...at(project.id), body: { ...request, recipe, credits } })),
    onSuccess: (dataset) => navigate(`/projects/${project.id}/datasets/${dataset.id}`),
  });
  return (
    <Stack>
      <SectionHeading title="Build a dataset" about={`From ${plural(project.statuses?.gold ?? 0, "gold document")}.`} />
      <Paper p="md">
        <SettingsFields
          {...{ settings, earlier, keepsSplits }}
          change={(changed) => setSettings({ ...settings, ...changed })}
          onKeepSplits={setWantsSplits}
        />
      </Paper>
      <SectionHeading title="Recipe" about="What each would give with these settings." />
      <Forecast project={project.id} request={settled} recipe={recipe} onRecipe={setRecipe} />
      <SectionHeading
        title="Dataset card"
        about="Statistics, agreement and each document’s own licence are added for you."
      />
      <Paper p="md">
        <SimpleGrid cols={{ sm: 2 }}>
          {CREDITS.map(([key, label, placeholder]) => (
            <Textarea
              key={key}
              {...{ label, placeholder }}
              autosize
              maxLength={key === "title" ? 200 : 4000}
              value={credits[key] ?? ""}
              onChange={({ target }) => setCredits({ ...credits, [key]: target.value })}
            />
          ))}
        </SimpleGrid>
      </Paper>
      <Group justify="end" className="pinned" bottom={0}>
        <Button component={Link} to={`/projects/${project.id}/datasets`} variant="default">
          All datasets
        </Button>
        <Button leftSection={<IconHammer size={16} />} loading={build.isPending} onClick={() => build.mutate()}>
          Build
        </Button>
      </Group>
    </Stack>
  );
}
