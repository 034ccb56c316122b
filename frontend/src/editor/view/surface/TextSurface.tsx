import "./surface.css";

import { useElementSize, useMergedRef } from "@mantine/hooks";
import {
  type MouseEvent,
  type ReactNode,
  type Ref,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";

import { type Row, rowAtHeight, rowOf, wrap } from "../../state/rows";
import type { Fragment, IndexedText } from "../../state/text";
import { type Point, pointIn, type Rulers, useRulers } from "./measure";
import { type BoxesByRow, type RowView, TEXT_HEIGHT, TextRow } from "./TextRow";

const MAX_WIDTH = 860;
const SIDE_MARGIN = 36;
const TOP_MARGIN = 10;
const SPARE_ROWS = 2;

export interface SurfaceHandle {
  reveal(offset: number): void;
  offsetBeyond(offset: number, rows: number): number;
  pointAt(pointer: { clientX: number; clientY: number }): Point;
  /** Scrolls if the pointer has left the pane. */
  follow(pointer: { clientY: number }): void;
  focus(): void;
}

export interface Sheet {
  rows: Row[];
  width: number;
  height: number;
  rulers: Rulers;
}

interface Props {
  ref?: Ref<SurfaceHandle>;
  text: IndexedText;
  /** Whatever a row has beyond its text is reserved for links. */
  rowHeight: number;
  startAt?: number;
  /** Draws behind a row's text. */
  drawRow: (row: RowView, sheet: Sheet) => ReactNode;
  drawBeside?: (sheet: Sheet) => ReactNode;
  onView?: (range: Fragment) => void;
  onMouseDown?: (event: MouseEvent) => void;
  onMouseMove?: (event: MouseEvent) => void;
  onMouseLeave?: () => void;
}

/** Only the rows near the viewport are in the page, so length costs nothing but one pass over the words. */
export function TextSurface({ ref, text, rowHeight, startAt = 0, drawRow, drawBeside, onView, ...mouse }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: measured, width: paneWidth, height: paneHeight } = useElementSize<HTMLDivElement>();
  const scrollerRef = useMergedRef(scroller, measured);
  const rulers = useRulers(text);
  const width = Math.min(MAX_WIDTH, Math.floor(paneWidth) - 2 * SIDE_MARGIN);
  const sheet = useMemo((): Sheet | undefined => {
    if (!rulers || width <= 0) return;
    const rows = wrap(text, { width, rowHeight, widthOf: rulers.text });
    return { rows, width, rulers, height: (rows.at(-1)?.top ?? 0) + rowHeight + TOP_MARGIN };
  }, [text, width, rowHeight, rulers]);
  const rows = sheet?.rows ?? [];

  // The place is held as an offset, so that it stays when the rows are broken anew.
  const [place, setPlace] = useState(startAt);
  const [boxesByRow] = useState<BoxesByRow>(() => new WeakMap());
  const first = rowOf(rows, place);
  const last = rowAtHeight(rows, (rows[first]?.top ?? 0) + paneHeight);

  const report = useEffectEvent(() => rows.length && onView?.([rows[first]!.start, rows[last]!.end]));
  useLayoutEffect(() => void report(), [sheet, first, last]);

  function noticeScroll() {
    const top = rowAtHeight(rows, scroller.current!.scrollTop - TOP_MARGIN + TEXT_HEIGHT / 2);
    if (top !== first) setPlace(rows[top]!.start);
  }

  const keepPlace = useEffectEvent(() => {
    scroller.current!.scrollTo(0, first ? rows[first]!.top + TOP_MARGIN : 0);
    // A place near the end cannot be scrolled to the top, and then the rows above it show too.
    if (rows.length) noticeScroll();
  });
  useLayoutEffect(() => void keepPlace(), [sheet]);

  useImperativeHandle(ref, () => {
    const pane = scroller.current!;
    return {
      focus: () => pane.focus(),
      reveal(offset) {
        if (!rows.length) return setPlace(offset);
        const above = rows[rowOf(rows, offset)]!.top + TOP_MARGIN - pane.scrollTop;
        const below = above + rowHeight + TOP_MARGIN - pane.clientHeight;
        const isFar = above < -2 * rowHeight || below > 2 * rowHeight;
        pane.scrollBy(0, isFar ? above - pane.clientHeight / 3 : Math.min(above, 0) + Math.max(below, 0));
        noticeScroll();
      },
      offsetBeyond(offset, distance) {
        const index = rowOf(rows, offset);
        const [from, to] = [rows[index], rows[Math.max(0, Math.min(index + distance, rows.length - 1))]];
        return from && to ? Math.min(to.start + Math.max(0, offset - from.start), to.end - 1) : offset;
      },
      pointAt({ clientX, clientY }) {
        const origin = pane.firstElementChild!.getBoundingClientRect();
        const row = rows[rowAtHeight(rows, clientY - origin.top - TOP_MARGIN)] ?? { start: 0, end: 0, top: 0 };
        const point = pointIn(boxesByRow.get(row) ?? (() => []), text, row, clientX - origin.left);
        const fromBottom = origin.top + TOP_MARGIN + row.top + rowHeight - clientY;
        return { ...point, isOnText: point.isOnText && fromBottom >= 0 && fromBottom <= TEXT_HEIGHT + 6 };
      },
      follow({ clientY }) {
        const { top, bottom } = pane.getBoundingClientRect();
        pane.scrollBy(0, Math.min(clientY - top, 0) + Math.max(clientY - bottom, 0));
      },
    };
  });

  return (
    <section className="surface">
      <div
        ref={scrollerRef}
        className="surface-pane"
        role="document"
        aria-label="Document"
        tabIndex={0}
        onScroll={noticeScroll}
        {...mouse}
      >
        <div className="surface-sheet" style={{ width: sheet?.width, height: sheet?.height }}>
          {rows.slice(Math.max(0, first - SPARE_ROWS), last + SPARE_ROWS + 1).map((row) => (
            <TextRow
              key={`${row.start} ${row.end}`}
              {...{ text, row, boxesByRow }}
              top={row.top + TOP_MARGIN}
              height={rowHeight}
              draw={(view) => drawRow(view, sheet!)}
            />
          ))}
        </div>
      </div>
      {drawBeside && <div className="surface-beside">{sheet && drawBeside(sheet)}</div>}
    </section>
  );
}
