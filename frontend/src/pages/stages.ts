import type { Schemas } from "../api/types";

export type Status = Schemas["DocumentStatus"];

export const STATUSES: Record<Status, { label: string; colour: string }> = {
  unassigned: { label: "Needs people", colour: "gray" },
  annotating: { label: "Annotating", colour: "blue" },
  adjudicating: { label: "To adjudicate", colour: "orange" },
  reserved: { label: "Set aside", colour: "grape" },
  gold: { label: "Gold", colour: "teal" },
};

export const STATUS_ORDER = Object.keys(STATUSES) as Status[];

export const STAGE_NAMES: Record<Schemas["StageKind"], string> = {
  all: "Spans and links",
  spans: "Events and times",
  temporal: "Temporal links",
  causal: "Causal and conditional links",
};

export const stageName = ({ stages }: Schemas["ProjectSummary"], stage: number) => STAGE_NAMES[stages[stage]!.kind];

export const stageChoices = ({ stages }: Schemas["ProjectSummary"]) =>
  stages.map(({ kind }, stage) => ({ value: String(stage), label: `${stage + 1}. ${STAGE_NAMES[kind]}` }));

export const LAYER_NAMES: Record<Schemas["Layer"], string> = STAGE_NAMES;
