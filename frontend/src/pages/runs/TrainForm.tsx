import { Accordion, Button, NativeSelect, Radio, SimpleGrid, Stack, Switch, TextInput } from "@mantine/core";
import { IconDatabase } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { useDatasets, useModels } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { Empty, Loaded } from "../../components/States";
import { plural } from "../../format";

type Preset = Schemas["Preset"];
type Overrides = Record<string, string | boolean>;

const PRESETS = [
  { value: "cpu", label: "CPU", description: "Downloads a small pretrained model. Up to half an hour on two cores." },
  { value: "paper", label: "Paper", description: "The published model's size. It needs a GPU." },
  { value: "smoke", label: "Smoke test", description: "A tiny untrained encoder, to try the pipeline in seconds." },
];

export function TrainForm({ project, preferredDataset }: { project: number; preferredDataset: string | null }) {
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
}

function Choices({ datasets, models, preferred }: ChoicesProps) {
  const navigate = useNavigate();
  const [dataset, setDataset] = useState((datasets.find(({ id }) => String(id) === preferred) ?? datasets[0]!).id);
  const [model, setModel] = useState(models[0]!);
  const [preset, setPreset] = useState<Preset>("cpu");
  const [fold, setFold] = useState(1);
  const folds = datasets.find(({ id }) => id === dataset)?.options.folds ?? 0;
  const [settings, setSettings] = useState<Overrides>({});
  const hasPresets = new Set(Object.values(model.presets).map((values) => JSON.stringify(values))).size > 1;
  const start = useMutation({
    mutationFn() {
      const body = { model: model.name, preset: hasPresets ? preset : "cpu", settings, fold };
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
      {hasPresets && (
        <Radio.Group label="Preset" value={preset} onChange={(value) => setPreset(value as Preset)}>
          <Stack gap="xs" mt="xs">
            {PRESETS.map((choice) => (
              <Radio key={choice.value} {...choice} />
            ))}
          </Stack>
        </Radio.Group>
      )}
      <Accordion variant="contained">
        <Accordion.Item value="settings">
          <Accordion.Control fz="sm">Settings</Accordion.Control>
          <Accordion.Panel>
            <SimpleGrid cols={2}>
              {Object.entries({ ...model.presets[preset], ...settings }).map(([name, value]) => (
                <Setting
                  key={name}
                  name={name}
                  help={model.help[name]}
                  value={value}
                  onChange={(changed) => setSettings({ ...settings, [name]: changed })}
                />
              ))}
            </SimpleGrid>
          </Accordion.Panel>
        </Accordion.Item>
      </Accordion>
    </Form>
  );
}

interface SettingProps {
  name: string;
  help?: string;
  value: string | number | boolean;
  onChange: (value: string | boolean) => void;
}

function Setting({ name, help, value, onChange }: SettingProps) {
  const labels = { label: name, description: help, size: "xs" };
  return typeof value === "boolean" ? (
    <Switch {...labels} checked={value} onChange={() => onChange(!value)} />
  ) : (
    <TextInput
      {...labels}
      inputWrapperOrder={["label", "input", "description"]}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
