import { type RefObject, useEffect, useState } from "react";

import type { Link, Work } from "../../api/types";
import { shorten } from "../../format";
import type { Annotations } from "../state/annotations";
import { type Box, centre, type Placed, placeLinks } from "../state/lanes";
import type { IndexedText } from "../state/text";
import { linkColour } from "./colours";
import { idsOf } from "./TextSurface";

const LANE_HEIGHT = 14;
const CHARACTER_WIDTH = 5.9;

/** With more links than this, only the selected span's are drawn. */
export const MAX_DRAWN_LINKS = 600;

interface Props {
  textRef: RefObject<HTMLDivElement | null>;
  text: IndexedText;
  annotations: Annotations;
  meanings: Work["meanings"];
  selected?: string;
}

/** Where each span starts on screen, kept current as spans, fonts and the window change. */
function useSpanBoxes(textRef: Props["textRef"], spans: Annotations["spans"]) {
  const [layout, setLayout] = useState({ boxes: new Map<string, Box>(), width: 0 });
  useEffect(() => {
    const element = textRef.current!;
    function measure() {
      const origin = element.getBoundingClientRect();
      const boxes = new Map<string, Box>();
      for (const mark of element.querySelectorAll("mark")) {
        const { left, right, top, bottom } = mark.getClientRects()[0] ?? origin;
        const box = { left: left - origin.x, right: right - origin.x, top: top - origin.y, bottom: bottom - origin.y };
        for (const id of idsOf(mark)) if (!boxes.has(id)) boxes.set(id, box);
      }
      setLayout({ boxes, width: origin.width });
    }
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    document.fonts.addEventListener("loadingdone", measure);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", measure);
    };
  }, [textRef, spans]);
  return layout;
}

export function LinkLayer({ textRef, text, annotations: { spans, links }, meanings, selected }: Props) {
  const { boxes, width } = useSpanBoxes(textRef, spans);
  const isNear = (link: Link) => link.source === selected || link.target === selected;
  const chipText = (link: Link) => `${link.label} → ${shorten(text.quote(spans.get(link.target)!.fragments), 16)}`;
  const shown = [...links.values()]
    .filter((link) => links.size <= MAX_DRAWN_LINKS || isNear(link))
    .filter((link) => [link.source, link.target].every((end) => boxes.has(end) && spans.has(end)));
  const wanted = shown.map((link) => ({
    id: link.id,
    source: boxes.get(link.source)!,
    target: boxes.get(link.target)!,
    arcWidth: link.label.length * CHARACTER_WIDTH,
    chipWidth: chipText(link).length * CHARACTER_WIDTH,
  }));
  const placed = placeLinks(wanted, width);
  const drawn = new Set(placed.map(({ id }) => id));
  const crowded = new Map<Box, number>();
  for (const { id, source } of wanted) if (!drawn.has(id)) crowded.set(source, (crowded.get(source) ?? 0) + 1);
  const look = ({ id }: Placed) => {
    const link = links.get(id)!;
    return { color: linkColour(meanings[link.label]), opacity: selected && !isNear(link) ? 0.5 : 1 };
  };

  return (
    <svg className="link-layer" aria-hidden>
      {placed.map((place) => (
        <path key={place.id} d={pathOf(place)} {...look(place)} />
      ))}
      {placed.map((place) => (
        <text key={place.id} x={place.labelCentre} y={laneHeight(place)} {...look(place)}>
          {place.shape === "arc" ? links.get(place.id)!.label : chipText(links.get(place.id)!)}
        </text>
      ))}
      {[...crowded].map(([box, more], index) => (
        <text key={index} x={centre(box)} y={box.bottom + 7} color={linkColour()} fontSize={9}>
          +{more}
        </text>
      ))}
    </svg>
  );
}

const laneHeight = ({ top, lane }: Placed) => top - 10 - lane * LANE_HEIGHT;

function pathOf(place: Placed): string {
  const { shape, from, to, top } = place;
  if (shape === "chip") return `M${from},${top} V${laneHeight(place) + 5}`;
  return `M${from},${top} V${laneHeight(place)} H${to} V${top - 1} m-3,-4 l3,4 l3,-4`;
}
