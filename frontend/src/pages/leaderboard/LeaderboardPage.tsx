import { Button, Modal, NativeSelect, Paper, Stack, Tabs, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPlayerPlay, IconTrophy } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useSearchParams } from "react-router";

import { api, send, withTuples } from "../../api/client";
import { isActive } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { SERIES } from "../../components/Chart";
import { DownloadMenu } from "../../components/DownloadMenu";
import { SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { plural, some } from "../../format";
import { TrainingNav } from "../runs/TrainingNav";
import { WithDatasets } from "../runs/WithDatasets";
import { ByLength, ByLink, Curves } from "./Charts";
import { Mistakes } from "./Mistakes";
import { RankingTable } from "./RankingTable";
import { asQuery, type Board, nameOf, scopeName } from "./rows";
import { RunModelsForm } from "./RunModelsForm";
import { Unfinished } from "./Unfinished";

type Dataset = Schemas["DatasetDetail"];

const FORMATS = { csv: "CSV", md: "Markdown", tex: "LaTeX" };
const VIEWS = {
  length: { title: "By chain length", View: ByLength },
  links: { title: "By kind of link", View: ByLink },
  curves: { title: "Training curves", View: Curves },
  mistakes: { title: "Errors", View: Mistakes },
};

export function LeaderboardPage() {
  const [address] = useSearchParams();
  return (
    <Stack>
      <TrainingNav current="leaderboard" />
      <WithDatasets project={useCurrentProject().id}>
        {(datasets) => {
          const dataset = datasets.find(({ id }) => String(id) === address.get("dataset")) ?? datasets[0]!;
          return <OfDataset key={dataset.id} dataset={dataset} datasets={datasets} />;
        }}
      </WithDatasets>
    </Stack>
  );
}

function OfDataset({ dataset, datasets }: { dataset: Dataset; datasets: Dataset[] }) {
  const [, setAddress] = useSearchParams();
  const [scope, setScope] = useState<Schemas["QuestionScope"]>();
  const [starting, dialog] = useDisclosure();
  const query = useQuery({
    queryKey: ["leaderboard", dataset.id, scope],
    queryFn: () =>
      send(
        api.GET("/api/datasets/{id}/leaderboard/", {
          params: { path: { id: dataset.id }, query: scope && asQuery(scope) },
        }),
      ).then(withTuples<Schemas["Standings"]>),
    refetchInterval: ({ state }) => (state.data?.unfinished.some(({ job }) => isActive(job)) ? 3000 : false),
    placeholderData: keepPreviousData,
  });
  const board = query.data?.board;
  return (
    <>
      <SectionHeading title="Leaderboard" about="Every finished run on one dataset, on the same test questions.">
        <NativeSelect
          aria-label="Dataset"
          value={dataset.id}
          onChange={({ target }) => setAddress({ dataset: target.value })}
          data={datasets.map(({ id, number }) => ({ value: String(id), label: `Dataset ${number}` }))}
        />
        {board && board.scopes.length > 1 && (
          <NativeSelect
            aria-label="Questions"
            maw={260}
            value={JSON.stringify(board.scope)}
            onChange={({ target }) => setScope(JSON.parse(target.value))}
            data={board.scopes.map(({ scope, models }) => ({
              value: JSON.stringify(scope),
              label: `${scopeName(scope, !!dataset.options.folds)}: ${plural(models, "model")}`,
            }))}
          />
        )}
        <DownloadMenu
          label="Export"
          formats={FORMATS}
          disabled={!board}
          addressOf={(to) =>
            `/api/datasets/${dataset.id}/leaderboard/table/?${new URLSearchParams({ ...(board && asQuery(board.scope)), to })}`
          }
        />
        <Button leftSection={<IconPlayerPlay size={16} />} onClick={dialog.open}>
          Run models
        </Button>
      </SectionHeading>
      <Loaded query={query}>
        {({ unfinished }) => (
          <>
            <Unfinished dataset={dataset.id} runs={unfinished} />
            {board ? (
              <Results dataset={dataset.id} board={board} />
            ) : (
              <Paper>
                <Empty icon={IconTrophy} title="Nothing to rank yet">
                  Run some models on this dataset. Each appears here as soon as it has scored the test questions.
                </Empty>
              </Paper>
            )}
          </>
        )}
      </Loaded>
      <Modal opened={starting} onClose={dialog.close} title={`Run models on dataset ${dataset.number}`} size="xl">
        <RunModelsForm dataset={dataset} onStarted={dialog.close} />
      </Modal>
    </>
  );
}

function Results({ dataset, board }: { dataset: number; board: Board }) {
  const [picked, setPicked] = useState<string[]>();
  const [view, setView] = useState<keyof typeof VIEWS>("length");
  const chosen = board.rows.filter(({ key }, rank) => picked?.includes(key) ?? rank < 4).slice(0, SERIES.length);
  const { View } = VIEWS[view];
  return (
    <>
      <RankingTable board={board} chosen={chosen.map(({ key }) => key)} onChoose={setPicked} />
      <Text size="xs" c="dimmed">
        On {plural(board.questions, "question")} from {plural(board.documents, "document")}. Each interval spans both a
        bootstrap over documents and an interval over questions. p is from a paired permutation test over documents,
        before and after Holm's correction for making several comparisons; with few documents it cannot be small.
        {board.unranked.length > 0 &&
          ` Not ranked, since they have not answered all of these questions: ${some(board.unranked.map(nameOf))}.`}
      </Text>
      <Paper>
        <Tabs value={view} onChange={(name) => setView(name as typeof view)}>
          <Tabs.List px="md" pt="xs">
            {Object.entries(VIEWS).map(([name, { title }]) => (
              <Tabs.Tab key={name} value={name}>
                {title}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={view} p="md">
            <Stack>
              {chosen.length || view === "mistakes" ? (
                <View key={JSON.stringify(board.scope)} {...{ dataset, board, chosen }} />
              ) : (
                <Text size="sm" c="dimmed">
                  Tick the models to plot.
                </Text>
              )}
            </Stack>
          </Tabs.Panel>
        </Tabs>
      </Paper>
    </>
  );
}
