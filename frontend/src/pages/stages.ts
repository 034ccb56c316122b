import type { Schemas } from "../api/types";

export type Stage = Schemas["Stage"];

export const STAGES: Record<Stage, { label: string; colour: string }> = {
  unassigned: { label: "Unassigned", colour: "gray" },
  annotating: { label: "Annotating", colour: "blue" },
  adjudicating: { label: "To adjudicate", colour: "orange" },
  gold: { label: "Gold", colour: "teal" },
};

export const STAGE_ORDER = Object.keys(STAGES) as Stage[];
