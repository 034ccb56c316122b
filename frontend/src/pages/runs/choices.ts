import { groups } from "d3-array";

import type { Schemas } from "../../api/types";

export const PRESETS = [
  { value: "cpu", label: "CPU", description: "Downloads a pretrained model of up to 1 GB. It needs no GPU." },
  { value: "paper", label: "Paper", description: "Follows the model's paper. It needs a GPU." },
  { value: "smoke", label: "Smoke test", description: "A tiny untrained encoder, to try the pipeline in seconds." },
] as const;

const FAMILIES: Schemas["Family"][] = [
  "Transformers on the document",
  "Transformers on the chain",
  "Event graphs",
  "Event pairs and chains",
  "Prompted language models",
  "Guessing",
];

export const byFamily = (models: Schemas["ModelInfo"][]) =>
  groups(models, ({ family }) => family).sort(([a], [b]) => FAMILIES.indexOf(a) - FAMILIES.indexOf(b));

/** What each setting that takes a knowledge base is called, and what it does with none. */
export const KNOWLEDGE_SETTINGS: Record<string, { label: string; none: string }> = {
  knowledge: { label: "Knowledge from", none: "The dataset’s training graphs" },
  atomic: { label: "ATOMIC’s intents and reactions from", none: "None: only the event objective" },
};
