import { Group, Pagination, Paper, SimpleGrid, Stack, Text, ThemeIcon } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { useState } from "react";

import { useSampleQuestions } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { Quote } from "../../components/Quote";
import { Loaded } from "../../components/States";

export function SampleQuestions({ dataset }: { dataset: number }) {
  const [page, setPage] = useState(1);
  return (
    <Loaded query={useSampleQuestions(dataset)}>
      {(questions) => {
        const question = questions[page - 1]!;
        return (
          <>
            <SectionHeading title="Sample questions" about={question.id}>
              <Pagination size="sm" withControls={false} total={questions.length} value={page} onChange={setPage} />
            </SectionHeading>
            <Paper p="md">
              <SimpleGrid cols={2} spacing="xl">
                <Events title="These happen in this order" excerpts={question.context} first="1" />
                <Events
                  title="Which of these comes soonest after them?"
                  excerpts={question.options}
                  first="A"
                  answer={question.answer}
                />
              </SimpleGrid>
            </Paper>
          </>
        );
      }}
    </Loaded>
  );
}

function Events(props: { title: string; excerpts: Schemas["Excerpt"][]; first: string; answer?: number }) {
  return (
    <Stack gap="xs">
      <Text size="sm" fw={600}>
        {props.title}
      </Text>
      {props.excerpts.map((excerpt, index) => (
        <Group key={index} wrap="nowrap" align="start" gap="sm">
          {index === props.answer ? (
            <ThemeIcon radius="xl" color="teal">
              <IconCheck size={16} aria-label="The answer" />
            </ThemeIcon>
          ) : (
            <ThemeIcon radius="xl" color="gray" variant="light" fz="xs" fw={600}>
              {String.fromCharCode(props.first.charCodeAt(0) + index)}
            </ThemeIcon>
          )}
          <Quote excerpt={excerpt} />
        </Group>
      ))}
    </Stack>
  );
}
