import { NativeSelect } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { useModels } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Choices } from "../../components/Choices";
import { Form, IN_FORM } from "../../components/Form";
import { Loaded } from "../../components/States";
import { plural } from "../../format";
import { byFamily, PRESETS } from "./choices";
import { KnowledgeChoice } from "./KnowledgeChoice";
import { differing, SettingsFields, type Values } from "./SettingsFields";
import { WithDatasets } from "./WithDatasets";

type Preset = Schemas["Preset"];

interface Props {
  project: number;
  preferredDataset: string | null;
  /** A run whose choices the form starts from. */
  like?: Schemas["RunDetail"];
}

export function TrainForm({ project, preferredDataset, like }: Props) {
  const models = useModels();
  return (
    <WithDatasets project={project}>
      {(datasets) => (
        <Loaded query={models}>
          {(catalog) => <RunChoices datasets={datasets} models={catalog} preferred={preferredDataset} like={like} />}
        </Loaded>
      )}
    </WithDatasets>
  );
}

interface ChoicesProps {
  datasets: Schemas["DatasetDetail"][];
  models: Schemas["ModelInfo"][];
  preferred: string | null;
  like?: Schemas["RunDetail"];
}

function RunChoices({ datasets, models, preferred, like }: ChoicesProps) {
  const navigate = useNavigate();
  const [dataset, setDataset] = useState((datasets.find(({ id }) => String(id) === preferred) ?? datasets[0]!).id);
  const [model, setModel] = useState(models.find(({ name }) => name === like?.model) ?? models[0]!);
  const [preset, setPreset] = useState<Preset>(like?.preset ?? "cpu");
  const [fold, setFold] = useState(like?.fold ?? 1);
  const [knowledge, setKnowledge] = useState(like?.knowledge?.deleted ? null : (like?.knowledge?.id ?? null));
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
        knowledge: model.knowledge_setting ? knowledge : null,
        sample: like?.sample ?? 1,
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
      <NativeSelect
        label="Model"
        description={model.summary}
        inputWrapperOrder={["label", "input", "description"]}
        value={model.name}
        onChange={({ target }) => {
          setModel(models.find(({ name }) => name === target.value)!);
          setSettings({});
        }}
        data={byFamily(models).map(([group, members]) => ({
          group,
          items: members.map(({ name, title }) => ({ value: name, label: title })),
        }))}
      />
      {model.knowledge_setting && (
        <KnowledgeChoice
          project={datasets[0]!.project}
          setting={model.knowledge_setting}
          value={knowledge}
          onChange={setKnowledge}
        />
      )}
      {hasPresets && <Choices label="Preset" value={preset} choices={PRESETS} onChange={setPreset} />}
      <SettingsFields
        settings={model.settings}
        preset={model.presets[preset]!}
        changes={settings}
        onChange={setSettings}
      />
    </Form>
  );
}
