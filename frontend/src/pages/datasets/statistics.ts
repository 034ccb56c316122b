import { sum } from "d3-array";

import type { Schemas } from "../../api/types";
import { count, NONE, share } from "../../format";

type Counts = Schemas["CorpusCounts"];
type Summary = Schemas["SplitSummary"];

const COUNTS: [keyof Counts, string][] = [
  ["events", "Events"],
  ["times", "Times"],
  ["temporal_links", "Temporal links"],
  ["causal_links", "Causal links"],
  ["chains", "Chains"],
  ["temporal_chains", "Chains along temporal links only"],
  ["causal_chains", "Chains along causal links only"],
];

// The manifest has exact counts, but a browser's numbers cannot hold them.
const large = (value: number) => (Number.isSafeInteger(value) ? count(value) : `≈ ${value.toExponential(3)}`);
const tenths = (value?: number) => (value === undefined || Number.isNaN(value) ? NONE : value.toFixed(1));

/** The DocScript paper's Table 2 and more, over some splits of one dataset. */
export function statistics(manifest: Schemas["Manifest"], splits: readonly string[]): [label: string, value: string][] {
  const audits = splits.map((split) => manifest.audit[split]!);
  const counts = splits.flatMap((split) => manifest.statistics?.[split] ?? []);
  const total = (key: keyof Counts) => sum(counts, (theirs) => theirs[key]);
  const questions = sum(audits, (audit) => audit.questions);
  const mean = (key: keyof Pick<Summary, "mean_extent" | "in_text_order" | "unordered">) =>
    audits.some((audit) => audit[key] != null)
      ? sum(audits, (a) => (a[key] ?? 0) * a.questions) / questions
      : undefined;
  return [
    ["Questions", count(questions)],
    ["Documents", count(sum(audits, (audit) => audit.documents))],
    ...COUNTS.map(([key, label]): [string, string] => [label, counts.length ? large(total(key)) : NONE]),
    ["Mean document length, in words", tenths(total("words") / total("documents"))],
    ["Mean words that a question’s chain spans", tenths(mean("mean_extent"))],
    ["Questions whose chain is in text order", share(mean("in_text_order"))],
    ["Questions with a distractor of unknown order", share(mean("unordered"))],
  ];
}

export const sideBySide = (columns: [string, string][][]) =>
  columns[0]!.map(([label], row) => [label, ...columns.map((column) => column[row]![1])]);
