import { Group, Paper, Stack, Text, ThemeIcon, UnstyledButton } from "@mantine/core";

import type { Schemas } from "../../api/types";
import { shorten } from "../../format";

const WHY_WRONG = {
  earlier: "Too early: it precedes the last context event.",
  later: "Too late: it follows the answer.",
  unrelated: "Unrelated to the chain, so its order is unknown.",
};

interface Props {
  found: Schemas["DocumentQuestions"];
  question: Schemas["Question"];
  tags: Map<string, string>;
  focus: string;
  pick: (event: string) => void;
}

export function Justified({ found, question, tags, focus, pick }: Props) {
  const { steps = [], distractors = [] } = question.justification ?? {};
  const answer = question.options[question.answer];
  const words = (id: string) => shorten(found.spans.find((span) => span.id === id)?.text || "another span", 60);
  const cited = (ids: string[] = []) =>
    ids
      .map((id) => found.links.find((link) => link.id === id)!)
      .map((l) => `“${words(l.source)}” ${l.label} “${words(l.target)}”`);
  const row = (id: string) => {
    const dismissal = distractors.find(({ option }) => option === id);
    const verdict = id === answer ? "The answer." : dismissal && WHY_WRONG[dismissal.reason];
    const links = cited((dismissal ?? steps.find(({ target }) => target === id))?.links);
    const colour = id === answer ? "teal" : question.context.includes(id) ? "indigo" : "orange";
    return (
      <UnstyledButton key={id} className="list-row" aria-current={id === focus} onClick={() => pick(id)}>
        <Group wrap="nowrap" align="start" gap="sm">
          <ThemeIcon size={24} radius="xl" variant="light" color={colour} fz="xs" fw={700}>
            {tags.get(id)}
          </ThemeIcon>
          <div>
            <Text size="sm" fw={600}>
              {words(id)}
            </Text>
            <Text size="xs" fw={id === answer ? 600 : undefined}>
              {verdict}
            </Text>
            <Text size="xs" c="dimmed">
              {links.join("; ")}
            </Text>
          </div>
        </Group>
      </UnstyledButton>
    );
  };
  return (
    <Paper p="sm" role="group" aria-label="Question">
      <Stack gap={2}>
        <Text size="xs" c="dimmed" fw={600} px={8}>
          These happen in this order
        </Text>
        {question.context.map(row)}
        <Text size="xs" c="dimmed" fw={600} px={8} mt="xs">
          Which comes soonest after them?
        </Text>
        {question.options.map(row)}
        <Text size="xs" c="dimmed" px={8} mt="xs" truncate>
          {question.id}
        </Text>
      </Stack>
    </Paper>
  );
}
