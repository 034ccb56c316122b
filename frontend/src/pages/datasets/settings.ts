import type { Schemas } from "../../api/types";

export type Settings = Required<Schemas["BuildSettings"]>;

export const DEFAULTS: Settings = {
  recipe: "balanced",
  split: [70, 10, 20],
  folds: 0,
  links: "all",
  sentence_gap: null,
  seed: 0,
  context_length: 4,
  options: 5,
  window_words: 1000,
  max_per_step: 2,
  max_per_document: 1000,
};

export const SETTING_NAMES: Record<keyof Settings, string> = {
  recipe: "Recipe",
  split: "Split",
  folds: "Folds",
  links: "Chains follow",
  sentence_gap: "Sentence gap",
  seed: "Seed",
  context_length: "Context events",
  options: "Options",
  window_words: "Word window",
  max_per_step: "Questions per step",
  max_per_document: "Questions per document",
};

export function settingText(options: Schemas["BuildSettings"], key: keyof Settings): string {
  const value = { ...DEFAULTS, ...options }[key] ?? (options.recipe === "paper" ? 2 : 1);
  return Array.isArray(value) ? value.join(":") : String(value);
}
