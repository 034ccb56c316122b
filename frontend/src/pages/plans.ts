export const PLANS = [
  {
    value: "staged",
    label: "Three stages",
    description:
      "Events and times; temporal links; causal and conditional links. Each starts from the gold of the last.",
  },
  { value: "single", label: "A single stage", description: "Each annotator marks and links a document in one pass." },
] as const;

export type Plan = (typeof PLANS)[number]["value"];
