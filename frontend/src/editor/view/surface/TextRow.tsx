import { type ReactNode, useLayoutEffect, useMemo, useState } from "react";

import type { Row } from "../../state/rows";
import type { Fragment, IndexedText } from "../../state/text";
import { type Box, boxesIn } from "./measure";

export const TEXT_HEIGHT = 22;
const UNDERLINE_ROOM = 5;

export interface RowView extends Row {
  boxesOf: (fragment: Fragment) => Box[];
}

export type BoxesByRow = WeakMap<Row, RowView["boxesOf"]>;

interface Props {
  text: IndexedText;
  row: Row;
  top: number;
  height: number;
  boxesByRow: BoxesByRow;
  /** In SVG, with the origin at the top left of the text. */
  draw: (row: RowView) => ReactNode;
}

/** The text is one node that never changes. Everything else is drawn behind it. */
export function TextRow({ text, row, top, height, boxesByRow, draw }: Props) {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const boxesOf = useMemo(() => element && boxesIn(element, text, row), [element, text, row]);
  useLayoutEffect(() => {
    if (boxesOf) boxesByRow.set(row, boxesOf);
    return () => void boxesByRow.delete(row);
  }, [boxesByRow, row, boxesOf]);
  return (
    <div className="surface-row" style={{ top: top + height - TEXT_HEIGHT - UNDERLINE_ROOM }}>
      <svg role="none">{boxesOf && draw({ ...row, boxesOf })}</svg>
      <span ref={setElement} className="surface-text" data-start={row.start}>
        {text.slice(row.start, row.end).replace(/\s/g, " ")}
      </span>
    </div>
  );
}
