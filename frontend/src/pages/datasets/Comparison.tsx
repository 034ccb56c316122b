import { Alert, NativeSelect, Paper, SimpleGrid, Table } from "@mantine/core";
import { IconAlertTriangle, IconArrowsDiff, IconShieldCheck } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, send } from "../../api/client";
import { useDatasets } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Figure } from "../../components/Headings";
import { Empty, Loaded } from "../../components/States";
import { count, percent, plural, some } from "../../format";
import { SETTING_NAMES, type Settings, settingText } from "./settings";
import { bestRule, SPLIT_LABELS, SPLITS } from "./splits";
import { sideBySide, statistics } from "./statistics";

type Dataset = Schemas["DatasetDetail"];

export function Comparison({ dataset }: { dataset: Dataset }) {
  const [chosen, choose] = useState<number>();
  return (
    <Loaded query={useDatasets(dataset.project)}>
      {(all) => {
        const others = all.filter(({ id, manifest }) => manifest && id !== dataset.id);
        const other =
          others.find(({ id, number }) => (chosen ? id === chosen : number < dataset.number)) ?? others.at(-1);
        return other ? (
          <>
            <NativeSelect
              label="Compare with"
              w={260}
              value={other.id}
              onChange={({ target }) => choose(Number(target.value))}
              data={others.map(({ id, number, options }) => ({
                value: String(id),
                label: `Dataset ${number} (${options.recipe})`,
              }))}
            />
            <Differences here={dataset} there={other} />
            <Paper>
              <Table
                className="figures"
                verticalSpacing={5}
                data={{
                  head: ["Differences are bold", `Dataset ${other.number}`, `Dataset ${dataset.number}`],
                  body: sideBySide([other, dataset].map(facts)).map((row) =>
                    row[1] === row[2] ? row : row.map((cell) => <b>{cell}</b>),
                  ),
                }}
              />
            </Paper>
          </>
        ) : (
          <Paper>
            <Empty icon={IconArrowsDiff} title="Nothing to compare with">
              This is the project’s only dataset so far.
            </Empty>
          </Paper>
        );
      }}
    </Loaded>
  );
}

function facts({ options, manifest }: Dataset): [string, string][] {
  const best = bestRule(Object.values(manifest!.audit));
  return [
    ...Object.entries(SETTING_NAMES).map(([key, name]): [string, string] => [
      name,
      settingText(options, key as keyof Settings),
    ]),
    ...SPLITS.map((split, at): [string, string] => [
      `${SPLIT_LABELS[at]} questions`,
      count(manifest!.counts[split] ?? 0),
    ]),
    ...statistics(manifest!, SPLITS),
    ["Best cheap rule", best ? `${percent(best[1])}, ${best[0]}` : "None"],
  ];
}

function Differences({ here, there }: { here: Dataset; there: Dataset }) {
  const query = useQuery({
    queryKey: ["comparison", here.id, there.id],
    queryFn: () =>
      send(
        api.GET("/api/datasets/{id}/comparison/", { params: { path: { id: here.id }, query: { other: there.id } } }),
      ),
    staleTime: Infinity,
  });
  return (
    <Loaded query={query}>
      {(found) => {
        const leaks = [
          [here, there, found.tested_here_trained_there],
          [there, here, found.trained_here_tested_there],
        ] as const;
        const documents = {
          Added: found.added,
          Removed: found.removed,
          Relabelled: found.relabelled,
          Moved: found.moved,
        };
        return (
          <>
            {leaks.map(
              ([tested, trained, names]) =>
                names.length > 0 && (
                  <Alert key={tested.id} color="red" icon={<IconAlertTriangle />}>
                    Dataset {tested.number} tests on {plural(names.length, "document")} that dataset {trained.number}{" "}
                    trains on: {some(names)}.
                  </Alert>
                ),
            )}
            {leaks.every(([, , names]) => !names.length) && (
              <Alert color="teal" icon={<IconShieldCheck />}>
                Neither tests on a document that the other trains on.
              </Alert>
            )}
            <SimpleGrid cols={{ base: 2, md: 5 }}>
              {Object.entries(documents).map(([label, names]) => (
                <Figure key={label} label={`${label} documents`} value={count(names.length)} note={some(names, 4)} />
              ))}
              <Figure label="Questions in both" value={count(found.shared_questions)} />
            </SimpleGrid>
          </>
        );
      }}
    </Loaded>
  );
}
