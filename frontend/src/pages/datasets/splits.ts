import { greatest, sum } from "d3-array";

import type { Schemas } from "../../api/types";

import { capitalise } from "../../format";

export const SPLITS = ["train", "validation", "test"] as const;

export const SPLIT_LABELS = SPLITS.map(capitalise);

export const bySplit = <Value>(values: Record<string, Value>) =>
  SPLITS.map((split, index): [string, Value] => [SPLIT_LABELS[index]!, values[split]!]);

export function bestRule(audits: Schemas["SplitSummary"][]): [rule: string, score: number] | undefined {
  const rules = Object.keys(audits.find(({ questions }) => questions)?.rules ?? {});
  const pooled = (rule: string) =>
    sum(audits, (a) => (a.rules[rule] ?? 0) * a.questions) / sum(audits, (a) => a.questions);
  return greatest(
    rules.map((rule): [string, number] => [rule, pooled(rule)]),
    ([, score]) => score,
  );
}
