import equal from "fast-deep-equal";
import { type RefObject, useDeferredValue, useMemo } from "react";
import { useStore } from "zustand";

import type { Link, Span } from "../../../api/types";
import { type Annotations, applyChanges, linkChange, type Links, otherEnd } from "../../state/annotations";
import { spanCodes } from "../../state/codes";
import { type Editor, selectedLink, selectedSpan, selectedWords } from "../../state/editor";
import { isDense, shownLinksOf, shownSpans, touching } from "../../state/shown";
import { isLink } from "../../state/suggestions";
import { overlap } from "../../state/text";
import { useOpenSuggestions } from "../useSuggestions";
import { Codes } from "./Codes";
import { MarkingMenu } from "./MarkingMenu";
import { Highlights, Marks } from "./Marks";
import { hover, press } from "./mouse";
import { Overview } from "./Overview";
import { RowLinks } from "./RowLinks";
import { type RowView, TEXT_HEIGHT } from "./TextRow";
import { type Sheet, type SurfaceHandle, TextSurface } from "./TextSurface";

const ROW_HEIGHT = 64;
// Contradictions are looked for after the text is first drawn.
const NO_LINKS: Links = new Map();

interface Props {
  editor: Editor;
  surface: RefObject<SurfaceHandle | null>;
  startAt: number;
}

export function EditorText({ editor, surface, startAt }: Props) {
  const state = useStore(editor.store);
  const [spans, words, codes] = [shownSpans(state), selectedWords(state), spanCodes(editor, state)];
  const [selected, link] = [selectedSpan(state), selectedLink(state)];
  const nearLinks = link ? [link] : selected && !isDense(state) ? shownLinksOf(state, selected.id) : [];
  const related = new Set([
    ...nearLinks.map((near) => otherEnd(near, selected?.id)),
    ...(selected?.arguments ?? []).map(({ target }) => target),
  ]);
  const links = useDeferredValue(state.annotations.links, NO_LINKS);
  const faulty = useMemo(() => {
    const cycles = editor.timelineOf(links).contradictions();
    return new Set(cycles.flat().map(({ id }) => id));
  }, [editor, links]);
  const open = useOpenSuggestions(editor);
  const { annotations } = state;
  const suggestedSpans = open.flatMap(({ item }) => (isLink(item) || annotations.spans.has(item.id) ? [] : [item]));
  const suggestedLinks = useMemo(() => open.flatMap(({ item }) => (isLink(item) ? [item] : [])), [open]);
  const drawn = useMemo(() => withLinks(annotations, suggestedLinks), [annotations, suggestedLinks]);
  const stateOf = ({ id }: Span) =>
    id === state.spanId ? "selected" : id === state.candidate ? "candidate" : related.has(id) ? "related" : undefined;

  function drawRow(row: RowView, sheet: Sheet) {
    const here = touching(spans, [row.start, row.end]);
    const startsHere = (offset: number) => offset >= row.start && offset < row.end;
    const matches = state.matches.filter((match) => overlap(match, [row.start, row.end]));
    return (
      <>
        <Marks
          row={row}
          className="suggestion"
          marks={suggestedSpans}
          colourOf={(span) => editor.types.spanColour(span)}
          stateOf={({ id }) => (id === state.suggestionId ? "selected" : undefined)}
        />
        <Marks row={row} marks={here} colourOf={(span) => editor.types.spanColour(span)} stateOf={stateOf} />
        <Highlights row={row} name="match" fragments={matches} />
        {words && !equal(words, selected?.fragments[0]) && <Highlights row={row} name="cursor" fragments={[words]} />}
        <RowLinks {...{ editor, state, drawn, row, sheet, faulty }} spans={here} />
        {selected && editor.mayChange(selected) && !state.pending && <EdgeHandles row={row} span={selected} />}
        <Codes row={row} spans={here} codes={codes} />
        {state.showsMenu && words && startsHere(words[0]) && (
          <MarkingMenu {...{ editor, state, words }} left={row.boxesOf(words)[0]?.left ?? 0} width={sheet.width} />
        )}
      </>
    );
  }

  return (
    <TextSurface
      ref={surface}
      text={editor.text}
      rowHeight={ROW_HEIGHT}
      startAt={startAt}
      drawRow={drawRow}
      drawBeside={(sheet) => <Overview editor={editor} sheet={sheet} inView={state.inView} />}
      onView={(inView) => editor.set({ inView })}
      onMouseDown={(event) => press(editor, surface.current!, event)}
      onMouseMove={(event) => hover(editor, surface.current!, event)}
      onMouseLeave={() => editor.set({ candidate: null })}
    />
  );
}

/** For drawing only. */
function withLinks(annotations: Annotations, suggested: Link[]): Annotations {
  const fresh = suggested.filter(({ id }) => !annotations.links.has(id));
  return applyChanges(
    annotations,
    fresh.map((link) => linkChange(null, link)),
  );
}

/** Dragging one moves that edge, and holds the other. */
function EdgeHandles({ row, span }: { row: RowView; span: Span }) {
  const handles = span.fragments.flatMap(([start, end]) => [
    ...row.boxesOf([start, start + 1]).map(({ left }) => ({ x: left - 2.5, anchor: end })),
    ...row.boxesOf([end - 1, end]).map(({ right }) => ({ x: right + 0.5, anchor: start })),
  ]);
  return handles.map(({ x, anchor }, index) => (
    <rect key={index} className="edge-handle" data-anchor={anchor} x={x} y={4} width={2} height={TEXT_HEIGHT - 8} />
  ));
}
