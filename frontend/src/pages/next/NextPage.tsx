import { Button, Group, NativeSelect, Paper, Select, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconArrowRampRight, IconChartLine } from "@tabler/icons-react";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";

import { useDocuments, useRuns } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { percent } from "../../format";
import { TrainingNav } from "../runs/TrainingNav";
import { Predicting } from "./Predicting";

export function NextPage() {
  const { id } = useCurrentProject();
  const train = (
    <Button component={Link} to={`/projects/${id}/runs`}>
      Go to runs
    </Button>
  );
  return (
    <Stack>
      <TrainingNav current="next" />
      <SectionHeading
        title="What happens next"
        about="Pick a chain of events in any document, and see how a trained model ranks the others."
      />
      <Loaded query={useRuns(id)}>
        {(runs) =>
          runs.some(({ job }) => job.status === "finished") ? (
            <Choosing project={id} runs={runs.filter(({ job }) => job.status === "finished")} />
          ) : (
            <Paper>
              <Empty icon={IconChartLine} title="No trained model yet" action={train}>
                Train a model on one of this project's datasets first.
              </Empty>
            </Paper>
          )
        }
      </Loaded>
    </Stack>
  );
}

function Choosing({ project, runs }: { project: number; runs: Schemas["RunSummary"][] }) {
  const [address, setAddress] = useSearchParams();
  const choose = (parts: Record<string, string>) =>
    setAddress({ ...Object.fromEntries(address), ...parts }, { replace: true });
  const run = (runs.find(({ id }) => String(id) === address.get("run")) ?? runs[0]!).id;
  const [document, title] = [address.get("document"), address.get("title") ?? ""];
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed === title ? "" : typed, 250);
  const found = useDocuments(project, { page: 1, search }).data?.results.filter(({ blind }) => !blind) ?? [];
  const titles = new Map([
    ...(document && !search ? [[document, title] as const] : []),
    ...found.map(({ id, title }) => [String(id), title] as const),
  ]);
  return (
    <>
      <Group grow>
        <NativeSelect
          label="Run"
          value={run}
          onChange={({ target }) => choose({ run: target.value })}
          data={runs.map(({ id, model, dataset_number, test }) => ({
            value: String(id),
            label: `Run ${id}: ${model}, dataset ${dataset_number}${test ? `, ${percent(test.accuracy)} on test` : ""}`,
          }))}
        />
        <Select
          label="Document"
          placeholder="Search by name"
          searchable
          allowDeselect={false}
          nothingFoundMessage="No such document"
          filter={({ options }) => options}
          value={document}
          onSearchChange={setTyped}
          onChange={(_, { value, label }) => choose({ document: value, title: label })}
          data={[...titles].map(([value, label]) => ({ value, label }))}
        />
      </Group>
      {document ? (
        <Predicting key={document} run={run} document={Number(document)} />
      ) : (
        <Paper>
          <Empty icon={IconArrowRampRight} title="Choose a document">
            If it has no events marked, the project's tagger finds them.
          </Empty>
        </Paper>
      )}
    </>
  );
}
