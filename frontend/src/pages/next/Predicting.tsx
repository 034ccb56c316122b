import { Alert, Button, Grid, Group, MultiSelect, Paper, Stack, Text, Title, UnstyledButton } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useEffect, useEffectEvent, useMemo, useState } from "react";

import { api, at, send } from "../../api/client";
import { ALWAYS_FRESH, whileActive } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { SERIES } from "../../components/Chart";
import { JobProgress } from "../../components/Jobs";
import { ErrorMessage, Spinner } from "../../components/States";
import { IndexedText } from "../../editor/state/text";
import { markAt, ReadingText } from "../../editor/view/surface/ReadingText";
import { plural, shorten } from "../../format";

type Result = Schemas["NextEvents"];

const SHOWN = 10;
const SOURCES: Record<Result["events_from"], string> = {
  annotations: "as annotated",
  tagger: "found by the project's tagger",
  "word list": "found by the words that were events in training; a tagger would find more",
};

const idsOf = (events: { id: string }[]) => events.map(({ id }) => id);

export function Predicting({ run, document }: { run: number; document: number }) {
  const [shown, setShown] = useState<Schemas["PredictionState"]>();
  const [chain, setChain] = useState<string[]>();
  const start = useMutation({
    mutationFn: (ids: string[]) =>
      send(api.POST("/api/runs/{id}/predictions/", { ...at(run), body: { document, chain: ids } })),
    meta: { keepsCache: true, showsOwnError: true },
  });
  const id = start.data?.job.id;
  const { data: latest, error } = useQuery({
    queryKey: ["prediction", id],
    queryFn: () => send(api.GET("/api/predictions/{id}/", at(id!))),
    enabled: id !== undefined,
    refetchInterval: whileActive,
    ...ALWAYS_FRESH,
  });
  if (latest?.result && latest !== shown) {
    // A word list belongs to its run, so a chain of its events means nothing to another.
    if (!start.variables?.length) setChain(undefined);
    setShown(latest);
  }

  const begin = useEffectEvent(() => start.mutate(shown?.result?.events_from === "word list" ? [] : (chain ?? [])));
  useEffect(() => begin(), [run]);

  const progress = (
    <>
      <ErrorMessage message={(start.error ?? error)?.message} />
      {latest && <JobProgress job={latest.job} />}
    </>
  );
  if (!shown?.result) return <Paper p="md">{latest || start.error || error ? progress : <Spinner />}</Paper>;
  const picked = chain ?? idsOf(shown.result.chain);
  const isCurrent = latest === shown && equal(picked, idsOf(shown.result.chain));
  return (
    <Ranking source={shown.text} result={shown.result} chain={picked} isCurrent={isCurrent} onChain={setChain}>
      <Group gap="xs">
        <Button disabled={isCurrent || !picked.length} loading={start.isPending} onClick={() => start.mutate(picked)}>
          Rank the next event
        </Button>
        <Button variant="default" disabled={!picked.length} onClick={() => setChain([])}>
          Clear
        </Button>
      </Group>
      {progress}
    </Ranking>
  );
}

interface Props {
  source: string;
  result: Result;
  chain: string[];
  /** Whether the ranking is for this chain. */
  isCurrent: boolean;
  onChain: (chain: string[]) => void;
  children: React.ReactNode;
}

function Ranking({ source, result, chain, isCurrent, onChain, children }: Props) {
  const text = useMemo(() => new IndexedText(source), [source]);
  const [reveal, setReveal] = useState<number>();
  const [limit, setLimit] = useState(SHOWN);
  const events = [...result.chain, ...result.ranking].sort((a, b) => a.start - b.start);
  const best = isCurrent ? result.ranking.slice(0, limit) : [];
  const marks = events.map(({ id, start, end }) => {
    const [place, rank] = [chain.indexOf(id) + 1, idsOf(best.slice(0, 3)).indexOf(id) + 1];
    return markAt(
      id,
      [[start, end]],
      place ? { state: "selected", tag: String(place) } : rank ? { state: "related", tag: `#${rank}` } : {},
    );
  });
  const around = ({ start, end }: Schemas["PlacedEvent"]) => text.excerpt([[start, end]]);
  return (
    <Grid>
      <Grid.Col span={{ md: 7 }}>
        <Paper className="chain-text">
          <ReadingText
            text={text}
            marks={marks}
            colourOf={({ state }) => SERIES[state === "related" ? 2 : 0]!}
            reveal={reveal}
            onPick={([id]) => id && onChain(chain.includes(id) ? chain.filter((own) => own !== id) : [...chain, id])}
          />
        </Paper>
        <Text size="xs" c="dimmed" mt="xs">
          {plural(events.length, "event")}, {SOURCES[result.events_from]}.
        </Text>
      </Grid.Col>
      <Grid.Col span={{ md: 5 }}>
        <Stack gap="sm">
          <MultiSelect
            label="Chain"
            description="Click events in the text, in the order in which they happen, or search for them here."
            searchable
            limit={50}
            value={chain.filter((id) => events.some((event) => event.id === id))}
            onChange={onChain}
            data={events.map((event) => ({ value: event.id, label: shorten(event.text, 30) }))}
            renderOption={({ option }) =>
              `${option.label}${shorten(around(events.find(({ id }) => id === option.value)!).after, 40)}`
            }
          />
          {children}
          {isCurrent && result.seen_in_training && (
            <Alert color="orange">The model was trained on this document, so it may remember the answer.</Alert>
          )}
          {isCurrent && (
            <Paper p="sm" component="section" aria-label="Ranking">
              <Title order={3} px={8} mb={4}>
                Likeliest next, by {result.model}
              </Title>
              {best.map((event, at) => (
                <UnstyledButton key={event.id} className="list-row" onClick={() => setReveal(event.start)}>
                  <Group wrap="nowrap" gap="xs" component="span">
                    <Text span size="sm" c="dimmed" w={22} flex="none">
                      {at + 1}
                    </Text>
                    <Text span size="sm" flex={1} truncate>
                      <b>{event.text}</b>
                      {around(event).after}
                    </Text>
                    {Number(event.score.toPrecision(3))}
                  </Group>
                </UnstyledButton>
              ))}
              {result.ranking.length > limit && (
                <Button variant="subtle" size="xs" onClick={() => setLimit(limit * 4)}>
                  Show more
                </Button>
              )}
            </Paper>
          )}
        </Stack>
      </Grid.Col>
    </Grid>
  );
}
