import type { Schemas } from "../../api/types";
import { listed, percent } from "../../format";

export type Board = Schemas["Leaderboard"];
export type Row = Schemas["RankedModel"];

export const nameOf = ({ model, detail }: Pick<Row, "model" | "detail">) => (detail ? `${model} (${detail})` : model);

/** For charts: the model's name, and a number where several rows share it. */
export function shortName({ rows }: Board, row: Row): string {
  const alike = rows.filter(({ model }) => model === row.model);
  return alike.length > 1 ? `${row.model} #${rows.indexOf(row) + 1}` : row.model;
}

export const asQuery = ({ folds, share }: Schemas["QuestionScope"]) => ({ folds: folds.join(), sample: String(share) });

export function scopeName({ folds, share }: Schemas["QuestionScope"], hasFolds: boolean): string {
  const part = hasFolds ? `${folds.length > 1 ? "Folds" : "Fold"} ${listed(folds.map(String))}` : "The test split";
  return share < 1 ? `${part}, a ${percent(share)} sample` : part;
}
