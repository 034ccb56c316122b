import { Badge, Group, Kbd, Paper, Stack, Text, UnstyledButton } from "@mantine/core";
import { type HotkeyItem, useHotkeys } from "@mantine/hooks";
import { type CSSProperties, type ReactNode, useMemo, useState } from "react";

import type { Schemas } from "../../api/types";
import { Quote } from "../../components/Quote";
import { IndexedText } from "../../editor/state/text";
import { markAt, ReadingText } from "../../editor/view/surface/ReadingText";

export const letterOf = (option: number) => String.fromCharCode(65 + option);

interface Props {
  question: Schemas["Asked"];
  choice: number | null;
  onChoose: (option: number) => void;
  /** How many checkers chose each option, for the adjudicator. */
  votes?: number[];
  heading: ReactNode;
  above: ReactNode;
  children: ReactNode;
}

/** A question, with its context numbered and its options lettered in the document. */
export function QuestionView({ question, choice, onChoose, votes, heading, above, children }: Props) {
  const { context, options } = question;
  const text = useMemo(() => new IndexedText(question.text, question.sentences), [question]);
  const [reveal, setReveal] = useState(context.at(-1)![0]);
  function choose(option: number) {
    onChoose(option);
    setReveal(options[option]![0]);
  }
  useHotkeys(
    [
      ...options.map((_, option): HotkeyItem => [letterOf(option), () => choose(option)]),
      ...context.slice(0, 9).map(([start], index): HotkeyItem => [String(index + 1), () => setReveal(start)]),
    ],
    [],
  );
  const marks = [
    ...context.map((place, index) => markAt(`context ${index}`, [place], { tag: String(index + 1) })),
    ...options.map((place, option) =>
      markAt(String(option), [place], {
        kind: "other",
        tag: letterOf(option),
        state: option === choice ? "selected" : undefined,
      }),
    ),
  ];
  return (
    <div className="workspace" style={{ "--side-width": "min(600px, 45vw)" } as CSSProperties}>
      {heading}
      <ReadingText
        text={text}
        marks={marks}
        colourOf={({ kind }) => (kind === "event" ? "#4263eb" : "#e8590c")}
        reveal={reveal}
        onPick={(ids) => options.forEach((_, option) => ids.includes(String(option)) && onChoose(option))}
      />
      <aside>
        <Stack gap="xs" mih="100%">
          {above}
          <Text size="sm" fw={600}>
            These happen in this order
          </Text>
          <Paper p={4}>
            {context.map((place, index) => (
              <UnstyledButton key={index} className="list-row" onClick={() => setReveal(place[0])}>
                <Group wrap="nowrap" gap="xs" align="start">
                  <Kbd size="xs">{index + 1}</Kbd>
                  <Quote excerpt={text.excerpt([place])} />
                </Group>
              </UnstyledButton>
            ))}
          </Paper>
          <Text size="sm" fw={600}>
            Which of these comes soonest after them?
          </Text>
          <Paper p={4} role="radiogroup" aria-label="Options">
            {options.map((place, option) => (
              <UnstyledButton
                key={option}
                className="list-row"
                role="radio"
                aria-checked={option === choice}
                onClick={() => choose(option)}
              >
                <Group wrap="nowrap" gap="xs" align="start">
                  <Kbd size="xs">{letterOf(option)}</Kbd>
                  <Quote excerpt={text.excerpt([place])} />
                  {!!votes?.[option] && (
                    <Badge color="orange" flex="none" ml="auto">
                      {votes[option] > 1 ? "Both" : "One"} chose this
                    </Badge>
                  )}
                </Group>
              </UnstyledButton>
            ))}
          </Paper>
          <Group className="pinned" justify="space-between">
            {children}
          </Group>
        </Stack>
      </aside>
    </div>
  );
}
