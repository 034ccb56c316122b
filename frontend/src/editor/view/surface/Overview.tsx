import { memo, type PointerEvent, useDeferredValue } from "react";

import { startOf, unlinkedEvents } from "../../state/annotations";
import type { Editor, State } from "../../state/editor";
import { rowAtHeight, rowOf } from "../../state/rows";
import { shownSpans } from "../../state/shown";
import { useEditorState } from "../useEditor";
import type { Sheet } from "./TextSurface";

const [WIDTH, HEIGHT] = [30, 250];

export const OVERVIEW_LEGEND = "Left: spans. Right: events with no link. Across: contradictions. Dots: matches.";

interface Props {
  editor: Editor;
  sheet: Sheet;
}

const heightOf = ({ rows, height }: Sheet, offset: number) => (HEIGHT * (rows[rowOf(rows, offset)]?.top ?? 0)) / height;

/** The whole document as a strip. Each kind of tick has its own column, so colour is not the only signal. */
export function Overview({ editor, sheet, inView }: Props & Pick<State, "inView">) {
  const shown = useDeferredValue(
    useEditorState(editor, ({ annotations, hidden, matches }) => ({ annotations, hidden, matches })),
    null,
  );
  function go({ buttons, clientY, currentTarget, pointerId }: PointerEvent) {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { top, height } = currentTarget.getBoundingClientRect();
    editor.view.reveal(sheet.rows[rowAtHeight(sheet.rows, (sheet.height * (clientY - top)) / height)]?.start ?? 0);
  }
  const nextRow = sheet.rows[rowOf(sheet.rows, inView[1] - 1) + 1];
  const [top, bottom] = [heightOf(sheet, inView[0]), nextRow ? heightOf(sheet, nextRow.start) : HEIGHT];
  return (
    <svg
      className="overview"
      role="img"
      aria-label="Overview"
      viewBox={`0 -2 ${WIDTH} ${HEIGHT + 4}`}
      preserveAspectRatio="none"
      onPointerDown={go}
      onPointerMove={go}
    >
      <title>{OVERVIEW_LEGEND}</title>
      <rect y={top - 1} width={WIDTH} height={bottom - top + 2} fill="var(--mantine-color-text)" opacity={0.1} />
      {shown && <Ticks editor={editor} sheet={sheet} shown={shown} />}
    </svg>
  );
}

const Ticks = memo(function Ticks(props: Props & { shown: Pick<State, "annotations" | "hidden" | "matches"> }) {
  const { editor, sheet, shown } = props;
  const { annotations, matches } = shown;
  const spans = shownSpans(shown);
  const faulty = editor.timelineOf(annotations.links).contradictions().flat();
  const unlinked = unlinkedEvents(annotations, spans);
  const ticks = (offsets: number[], from: number, to: number) =>
    Array.from(new Set(offsets.map((at) => Math.round(heightOf(sheet, at)))), (y) => `M${from},${y}H${to}`).join("");
  const faults = faulty.map(({ source }) => startOf(annotations.spans.get(source)!));
  const found = matches.map(([start]) => start);
  return (
    <>
      <path data-shows="spans" d={ticks(spans.map(startOf), 3, 12)} stroke="var(--mantine-color-indigo-5)" />
      <path data-shows="unlinked" d={ticks(unlinked.map(startOf), 18, 27)} stroke="var(--mantine-color-orange-6)" />
      <path data-shows="contradictions" d={ticks(faults, 0, WIDTH)} stroke="var(--danger)" />
      <path data-shows="matches" d={ticks(found, 13, 17)} stroke="var(--mantine-color-text)" />
    </>
  );
});
