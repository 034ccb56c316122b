import { capitalise } from "../../format";

export const SPLITS = ["train", "validation", "test"] as const;

export const SPLIT_LABELS = SPLITS.map(capitalise);
