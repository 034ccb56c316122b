import { Alert, Stack, Text, UnstyledButton } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { type ReactNode, useDeferredValue, useMemo } from "react";

import type { Schemas } from "../api/types";
import type { IndexedText } from "../editor/state/text";
import { Timeline } from "../editor/state/timeline";
import { count, plural } from "../format";
import { describe } from "./DifferenceCard";
import type { Item, Review } from "./review";

const SHOWN = 3;

interface Props {
  adjudication: Schemas["Adjudication"];
  review: Review;
  text: IndexedText;
  onPick: (item: Item) => void;
  /** Shown while there are none. */
  children: ReactNode;
}

/** Worked out after the next difference is drawn, so that deciding never waits for it. */
export function MergeContradictions({ adjudication: { meanings }, text, onPick, ...props }: Props) {
  const review = useDeferredValue(props.review);
  const [items, cycles] = useMemo(() => {
    const [merged, known] = [review.mergedLinks(), new Map(Object.entries(meanings))];
    return [merged, new Timeline(merged.keys(), (label) => known.get(label.toLowerCase()) ?? "none").contradictions()];
  }, [review, meanings]);
  if (!cycles.length) return props.children;
  return (
    <Alert color="red" icon={<IconAlertTriangle />} title={`${plural(cycles.length, "contradiction")} in the result`}>
      <Stack gap="xs">
        <Text size="sm">No time line fits all the links of a group. Choose one to change or reject it.</Text>
        {cycles.slice(0, SHOWN).map((cycle, index) => (
          <div key={index}>
            {cycle.map((link) => {
              const item = items.get(link);
              return (
                <UnstyledButton
                  key={link.id}
                  className="list-row"
                  fw={550}
                  disabled={!item}
                  onClick={() => onPick(item!)}
                >
                  {describe({ span: null, links: [link] }, review, text)} {!item && "(from an earlier stage)"}
                </UnstyledButton>
              );
            })}
          </div>
        ))}
        {cycles.length > SHOWN && <Text size="sm">And {count(cycles.length - SHOWN)} more.</Text>}
      </Stack>
    </Alert>
  );
}
