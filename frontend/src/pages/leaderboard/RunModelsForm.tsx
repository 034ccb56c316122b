import { Checkbox, Group, NativeSelect, NumberInput, SimpleGrid, Stack, Text, Textarea } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useModels } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { Loaded } from "../../components/States";
import { count, plural } from "../../format";
import { byFamily, KNOWLEDGE_SETTINGS, PRESETS } from "../runs/choices";
import { KnowledgeChoice } from "../runs/KnowledgeChoice";

const QUICK = ["random", "majority", "pmi", "bigram", "word2vec", "docscript"];

interface Props {
  dataset: Schemas["DatasetDetail"];
  onStarted: () => void;
}

function parseSettings(typed: string): Record<string, string> {
  const lines = typed.split("\n").filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value] = /^([^=]+)=(.*)$/.exec(line.trim()) ?? [];
      if (!name) throw new Error(`Cannot read the setting “${line}”. Write it as in bert.steps=200.`);
      return [name.trim(), value!.trim()];
    }),
  );
}

export function RunModelsForm(props: Props) {
  return <Loaded query={useModels()}>{(catalog) => <Plan {...props} catalog={catalog} />}</Loaded>;
}

function Plan({ dataset, catalog, onStarted }: Props & { catalog: Schemas["ModelInfo"][] }) {
  const [models, setModels] = useState(QUICK);
  const [plan, setPlan] = useState({
    preset: "cpu" as Schemas["Preset"],
    seeds: 1,
    fold: 0,
    sample: 100,
    settings: "",
  });
  const [bases, setBases] = useState<Record<string, number | null>>({});
  const change = (part: Partial<typeof plan>) => setPlan({ ...plan, ...part });
  const folds = dataset.options.folds ?? 0;
  const chosen = catalog.filter(({ name }) => models.includes(name));
  const runs = models.length * plan.seeds * (plan.fold ? 1 : Math.max(1, folds));
  const start = useMutation({
    async mutationFn() {
      const { preset, seeds, fold, sample, settings } = plan;
      // The quickest go first, so that the table fills early.
      const names = byFamily(chosen)
        .toReversed()
        .flatMap(([, members]) => members.map(({ name }) => name));
      const body = {
        ...bases,
        models: names,
        preset,
        seeds,
        folds: fold ? [fold] : [],
        sample: sample / 100,
        settings: parseSettings(settings),
      };
      return send(api.POST("/api/datasets/{id}/leaderboard/", { ...at(dataset.id), body }));
    },
    meta: IN_FORM,
    onSuccess({ started, kept }) {
      notifications.show({
        color: "teal",
        message: `Started ${plural(started, "run")}.${kept ? ` Already there: ${count(kept)}.` : ""}`,
      });
      onStarted();
    },
  });
  const whole = { min: 1, max: 100, allowDecimal: false, allowNegative: false };
  return (
    <Form mutation={start} submit={`Start ${plural(runs, "run")}`} disabled={!runs || !plan.sample}>
      <Checkbox
        label="All models"
        checked={models.length === catalog.length}
        indeterminate={models.length > 0 && models.length < catalog.length}
        onChange={() => setModels(models.length === catalog.length ? [] : catalog.map(({ name }) => name))}
      />
      <Checkbox.Group aria-label="Models" value={models} onChange={setModels}>
        <SimpleGrid cols={3}>
          {byFamily(catalog).map(([family, members]) => (
            <Stack key={family} gap={6}>
              <Text size="xs" c="dimmed" fw={600}>
                {family}
              </Text>
              {members.map(({ name, summary }) => (
                <Checkbox key={name} size="xs" value={name} label={name} title={summary} />
              ))}
            </Stack>
          ))}
        </SimpleGrid>
      </Checkbox.Group>
      <Group grow align="start">
        <NativeSelect
          label="Preset"
          value={plan.preset}
          onChange={({ target }) => change({ preset: target.value as Schemas["Preset"] })}
          data={PRESETS.map(({ value, label }) => ({ value, label }))}
        />
        <NumberInput
          label="Seeds"
          {...whole}
          value={plan.seeds || ""}
          onChange={(value) => change({ seeds: Number(value) })}
        />
        {folds > 0 && (
          <NativeSelect
            label="Folds"
            value={plan.fold}
            onChange={({ target }) => change({ fold: Number(target.value) })}
            data={Array.from({ length: folds + 1 }, (_, fold) => ({
              value: String(fold),
              label: fold ? `Only fold ${fold}` : `All ${folds}`,
            }))}
          />
        )}
        <NumberInput
          label="Questions to score"
          suffix="%"
          {...whole}
          value={plan.sample || ""}
          onChange={(value) => change({ sample: Number(value) })}
        />
      </Group>
      {Object.keys(KNOWLEDGE_SETTINGS)
        .filter((setting) => chosen.some(({ knowledge_setting }) => knowledge_setting === setting))
        .map((setting) => (
          <KnowledgeChoice
            key={setting}
            project={dataset.project}
            setting={setting}
            value={bases[setting] ?? null}
            onChange={(base) => setBases({ ...bases, [setting]: base })}
          />
        ))}
      <Textarea
        label="Changed settings"
        description="One on each line. steps=200 is for every model that has it, and bert.steps=200 for one."
        autosize
        minRows={2}
        value={plan.settings}
        onChange={({ target }) => change({ settings: target.value })}
      />
    </Form>
  );
}
