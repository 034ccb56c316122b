import { Paper, Radio, SimpleGrid, Stack, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { sum } from "d3-array";

import { api, at, send } from "../../api/client";
import { ALWAYS_FRESH, whileActive } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { JobProgress } from "../../components/Jobs";
import { ErrorMessage, Spinner } from "../../components/States";
import { count, percent } from "../../format";
import { AuditChart } from "./AuditChart";
import { bestRule, bySplit } from "./splits";
import { Unused } from "./Unused";

const RECIPES = [
  {
    value: "balanced",
    label: "Balanced",
    description: "The answer is the option that comes soonest. Cheap rules are held near chance.",
  },
  {
    value: "paper",
    label: "As in the DocScript paper",
    description: "Distractors are unrelated to the chain. Cheap rules are only reported.",
  },
] as const;

interface Props {
  project: number;
  request: Schemas["NewDataset"];
  recipe: Schemas["Recipe"];
  onRecipe: (recipe: Schemas["Recipe"]) => void;
}

export function Forecast({ project, request, recipe, onRecipe }: Props) {
  const started = useQuery({
    queryKey: ["forecast request", project, request],
    queryFn: () => send(api.POST("/api/projects/{id}/forecasts/", { ...at(project), body: request })),
    ...ALWAYS_FRESH,
    staleTime: "static",
  });
  const id = started.data?.job.id;
  const state = useQuery({
    queryKey: ["forecast", id],
    queryFn: () => send(api.GET("/api/forecasts/{id}/", at(id!))),
    enabled: !!id,
    refetchInterval: whileActive,
    ...ALWAYS_FRESH,
  });
  const [error, result] = [started.error ?? state.error, state.data?.result];
  return (
    <Radio.Group aria-label="Recipe" value={recipe} onChange={(value) => onRecipe(value as Schemas["Recipe"])}>
      <Stack>
        <SimpleGrid cols={{ md: 2 }}>
          {RECIPES.map((choice) => (
            <Paper
              key={choice.value}
              p="md"
              role="group"
              aria-label={choice.label}
              bd={choice.value === recipe ? "1px solid indigo.6" : undefined}
            >
              <Stack>
                <Radio {...choice} fw={600} styles={{ description: { fontWeight: 400 } }} />
                {result && (
                  <Outcome
                    forecast={result.recipes[choice.value]!}
                    of={result.source_documents}
                    chance={1 / request.options!}
                  />
                )}
              </Stack>
            </Paper>
          ))}
        </SimpleGrid>
        <ErrorMessage message={error?.message} />
        {!error && !result && <Paper p="md">{state.data ? <JobProgress job={state.data.job} /> : <Spinner />}</Paper>}
      </Stack>
    </Radio.Group>
  );
}

function Outcome({ forecast, of, chance }: { forecast: Schemas["Forecast"]; of: number; chance: number }) {
  const [audits, all] = [bySplit(forecast.audit), Object.values(forecast.audit)];
  const best = bestRule(all);
  const row = (label: string, key: "questions" | "documents") => [
    label,
    ...[...audits.map(([, audit]) => audit[key]), sum(all, (audit) => audit[key])].map(count),
  ];
  return (
    <>
      <ErrorMessage message={forecast.refusal.split("\n")[0]} />
      {best && (
        <>
          <Table
            className="figures"
            data={{
              head: ["Split", ...audits.map(([label]) => label), "All"],
              body: [row("Questions", "questions"), row("Documents", "documents")],
            }}
          />
          <Text size="sm">
            The best cheap rule, “{best[0]}”, scores <b>{percent(best[1])}</b> without reading the text.
          </Text>
          <AuditChart audits={audits} chance={chance} />
        </>
      )}
      <Unused reasons={forecast.without_questions} of={of} />
    </>
  );
}
