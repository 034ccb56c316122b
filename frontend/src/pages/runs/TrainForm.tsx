import { Button, NativeSelect, Radio, Stack } from "@mantine/core";
import { IconDatabase } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { useDatasets, useKnowledge, useModels } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { Empty, Loaded } from "../../components/States";
import { plural } from "../../format";
import { differing, SettingsFields, type Values } from "./SettingsFields";

type Preset = Schemas["Preset"];

const PRESETS = [
  { value: "cpu", label: "CPU", description: "Downloads a pretrained model of up to 1 GB. It needs no GPU." },
  { value: "paper", label: "Paper", description: "Follows the model's paper. It needs a GPU." },
  { value: "smoke", label: "Smoke test", description: "A tiny untrained encoder, to try the pipeline in seconds." },
];

interface Props {
  project: number;
  preferredDataset: string | null;
  /** A run whose choices the form starts from. */
  like?: Schemas["RunDetail"];
}

export function TrainForm({ project, preferredDataset, like }: Props) {
  const datasets = useDatasets(project);
  const models = useModels();
  const build = (
    <Button component={Link} to={`/projects/${project}/datasets`}>
      Go to datasets
    </Button>
  );
  return (
    <Loaded query={datasets}>
      {(all) =>
        all.some(({ manifest }) => manifest) ? (
          <Loaded query={models}>
            {(catalog) => (
              <Choices
                datasets={all.filter(({ manifest }) => manifest)}
                models={catalog}
                preferred={preferredDataset}
                like={like}
              />
            )}
          </Loaded>
        ) : (
          <Empty icon={IconDatabase} title="No dataset to train on" action={build}>
            Build one from the gold documents first.
          </Empty>
        )
      }
    </Loaded>
  );
}

interface ChoicesProps {
  datasets: Schemas["DatasetDetail"][];
  models: Schemas["ModelInfo"][];
  preferred: string | null;
  like?: Schemas["RunDetail"];
}

function Choices({ datasets, models, preferred, like }: ChoicesProps) {
  const navigate = useNavigate();
  const [dataset, setDataset] = useState((datasets.find(({ id }) => String(id) === preferred) ?? datasets[0]!).id);
  const [model, setModel] = useState(models.find(({ name }) => name === like?.model) ?? models[0]!);
  const [preset, setPreset] = useState<Preset>(like?.preset ?? "cpu");
  const [fold, setFold] = useState(like?.fold ?? 1);
  const [knowledge, setKnowledge] = useState(like?.knowledge?.deleted ? null : (like?.knowledge?.id ?? null));
  const bases = useKnowledge(datasets[0]!.project).data?.filter(({ manifest }) => manifest) ?? [];
  const folds = datasets.find(({ id }) => id === dataset)?.options.folds ?? 0;
  const [settings, setSettings] = useState<Values>(differing(like?.settings ?? {}, model.presets[preset]!));
  const hasPresets = new Set(Object.values(model.presets).map((values) => JSON.stringify(values))).size > 1;
  const start = useMutation({
    mutationFn() {
      const body = {
        model: model.name,
        preset: hasPresets ? preset : "cpu",
        settings,
        fold,
        knowledge: model.uses_knowledge ? knowledge : null,
      };
      return send(api.POST("/api/datasets/{id}/runs/", { ...at(dataset), body }));
    },
    meta: IN_FORM,
    onSuccess: (run) => navigate(`/projects/${run.project}/runs/${run.id}`),
  });
  return (
    <Form mutation={start} submit="Start training">
      <NativeSelect
        label="Dataset"
        value={dataset}
        onChange={(event) => {
          setDataset(Number(event.currentTarget.value));
          setFold(1);
        }}
        data={datasets.map(({ id, number, manifest }) => ({
          value: String(id),
          label: `Dataset ${number}: ${plural(manifest?.counts.train ?? 0, "training question")}`,
        }))}
      />
      {folds > 0 && (
        <NativeSelect
          label="Fold to test on"
          value={fold}
          onChange={({ target }) => setFold(Number(target.value))}
          data={Array.from({ length: folds }, (_, at) => String(at + 1))}
        />
      )}
      <Radio.Group
        label="Model"
        value={model.name}
        onChange={(chosen) => {
          setModel(models.find(({ name }) => name === chosen)!);
          setSettings({});
        }}
      >
        <Stack gap="xs" mt="xs">
          {models.map(({ name, title, summary }) => (
            <Radio key={name} value={name} label={title} description={summary} />
          ))}
        </Stack>
      </Radio.Group>
      {model.uses_knowledge && (
        <NativeSelect
          label="Knowledge from"
          value={knowledge ?? ""}
          onChange={({ target }) => setKnowledge(Number(target.value) || null)}
          data={[
            { value: "", label: "The dataset’s training graphs" },
            ...bases.map(({ id, name }) => ({ value: String(id), label: name })),
          ]}
        />
      )}
      {hasPresets && (
        <Radio.Group label="Preset" value={preset} onChange={(value) => setPreset(value as Preset)}>
          <Stack gap="xs" mt="xs">
            {PRESETS.map((choice) => (
              <Radio key={choice.value} {...choice} />
            ))}
          </Stack>
        </Radio.Group>
      )}
      <SettingsFields
        settings={model.settings}
        preset={model.presets[preset]!}
        changes={settings}
        onChange={setSettings}
      />
    </Form>
  );
}
