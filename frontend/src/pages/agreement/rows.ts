import type { paths } from "../../api/schema";
import type { Schemas } from "../../api/types";

export type Row = Schemas["Row"];

export const ROWS: Record<Row, string> = {
  events: "Events",
  times: "Times",
  temporal: "Temporal links",
  causal: "Causal links",
  anchors: "Links to times",
  spans: "All spans",
};

export const ROW_ORDER = Object.keys(ROWS) as Row[];
export const KAPPA_ROWS = ROW_ORDER.filter((row) => row !== "spans");

/** The one figure that stands for a row. */
export const headline = (row: Row, figures?: Pick<Schemas["Figures"], "kappa" | "f1">) =>
  (row === "spans" ? figures?.f1 : figures?.kappa) ?? null;

export const headlineName = (row: Row) => (row === "spans" ? "F1" : "Kappa");

type Query = NonNullable<paths["/api/projects/{id}/agreement/cases/"]["get"]["parameters"]["query"]>;

/** A figure's place in the tables, which selects the disagreements behind it. */
export type Cell = Query & { row: Row; about?: string };

export interface ViewProps {
  agreement: Schemas["Agreement"];
  row: Row;
  open: (cell: Cell) => void;
}
