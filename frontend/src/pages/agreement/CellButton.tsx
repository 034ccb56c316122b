import { UnstyledButton } from "@mantine/core";

import { figure, NONE } from "../../format";
import { type Cell, headline, headlineName, type Row, ROW_ORDER, ROWS } from "./rows";

export function CellButton({ children, onClick }: { children: string; onClick: () => void }) {
  if (children === NONE) return <span style={{ padding: "0 6px" }}>{NONE}</span>;
  return (
    <UnstyledButton className="cell-button" title="Show the disagreements" onClick={onClick}>
      {children}
    </UnstyledButton>
  );
}

export const ROW_HEADS = ROW_ORDER.map((row) => (row === "spans" ? `${ROWS[row]} (${headlineName(row)})` : ROWS[row]));

export const rowCells = (
  rows: Partial<Record<Row, Parameters<typeof headline>[1]>>,
  where: Omit<Cell, "row">,
  open: (cell: Cell) => void,
) =>
  ROW_ORDER.map((row) => (
    <CellButton onClick={() => open({ ...where, row })}>{figure(headline(row, rows[row]))}</CellButton>
  ));
