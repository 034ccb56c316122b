import { Checkbox, NativeSelect, NumberInput, type NumberInputProps, SimpleGrid, Stack } from "@mantine/core";

import type { Schemas } from "../../api/types";
import { SETTING_NAMES, type Settings } from "./settings";
import { SPLIT_LABELS } from "./splits";

type Numeric = Exclude<keyof Settings, "recipe" | "split" | "links">;

const BELOW: NumberInputProps["inputWrapperOrder"] = ["label", "input", "description"];
const LINKS = [
  { value: "all", label: "All links" },
  { value: "temporal", label: "Temporal links only" },
  { value: "causal", label: "Causal links only" },
];
const FOLDS = [
  { value: "0", label: "A single split" },
  ...[2, 3, 4, 5, 10].map((k) => ({ value: String(k), label: `${k} folds` })),
];

interface Props {
  settings: Settings;
  change: (changed: Partial<Settings>) => void;
  earlier?: Schemas["DatasetDetail"];
  keepsSplits: boolean;
  onKeepSplits: (keep: boolean) => void;
}

export function SettingsFields({ settings, change, earlier, keepsSplits, onKeepSplits }: Props) {
  const number = (key: Numeric, min: number, max: number, description: string, placeholder?: string) => (
    <NumberInput
      {...{ min, max, description, placeholder }}
      label={SETTING_NAMES[key]}
      inputWrapperOrder={BELOW}
      allowDecimal={false}
      allowNegative={false}
      hideControls
      defaultValue={settings[key] ?? ""}
      onChange={(value) => change({ [key]: value === "" && placeholder ? null : Number(value) })}
    />
  );
  const canKeep = (earlier?.options.folds ?? 0) === settings.folds;
  return (
    <Stack>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        {number("context_length", 1, 12, "The paper has four")}
        {number("options", 2, 10, "One of them is right")}
        {number("sentence_gap", 0, 1000, "Between a chain’s neighbours", "1, or 2 as in the paper")}
        {number("window_words", 1, 10_000_000, "How far an option may lie")}
        <NativeSelect
          label={SETTING_NAMES.links}
          data={LINKS}
          value={settings.links}
          onChange={({ target }) => change({ links: target.value as Settings["links"] })}
        />
        {number("max_per_document", 1, 100_000, "At most")}
        {number("max_per_step", 1, 20, "With the same last event and answer")}
        {number("seed", 0, 2 ** 32 - 1, "The same seed gives the same files")}
        <NativeSelect
          label="Cross-validation"
          data={FOLDS}
          value={settings.folds}
          onChange={({ target }) => change({ folds: Number(target.value) })}
        />
        {SPLIT_LABELS.map((label, index) => (
          <NumberInput
            key={label}
            label={`${label} share`}
            allowNegative={false}
            hideControls
            disabled={settings.folds > 0 && label !== "Validation"}
            defaultValue={settings.split[index]}
            onChange={(value) => change({ split: settings.split.with(index, Number(value)) as Settings["split"] })}
          />
        ))}
      </SimpleGrid>
      {earlier && (
        <Checkbox
          label={`Keep the splits of dataset ${earlier.number}`}
          disabled={!canKeep}
          checked={keepsSplits}
          onChange={({ target }) => onKeepSplits(target.checked)}
          description={
            keepsSplits
              ? "Only new documents follow the shares, so nothing that was trained on is ever tested on."
              : `${canKeep ? "" : "It has another number of folds. "}Do not test models from earlier datasets on this one.`
          }
        />
      )}
    </Stack>
  );
}
