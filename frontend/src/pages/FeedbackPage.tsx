import { Badge, Button, Group, Kbd, Paper, SimpleGrid, Stack, Text, UnstyledButton } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { IconCircleCheck } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { type CSSProperties, useMemo, useState } from "react";
import { Link } from "react-router";

import { api, at, send, withTuples } from "../api/client";
import { ALWAYS_FRESH, useSession } from "../api/queries";
import type { Schemas } from "../api/types";
import { Figure, WorkspaceHeading } from "../components/Headings";
import { useIdParam } from "../components/params";
import { Quote } from "../components/Quote";
import { Empty, Loaded } from "../components/States";
import { IndexedText } from "../editor/state/text";
import { Types } from "../editor/state/types";
import { markAt, ReadingText } from "../editor/view/surface/ReadingText";
import { capitalise, count, percent, share } from "../format";
import { STAGE_NAMES } from "./stages";

const COLOURS = { missed: "orange", extra: "grape", wrong: "red" };
const NEAR = 40;

export function FeedbackPage() {
  const id = useIdParam();
  const query = useQuery({
    queryKey: ["feedback", id],
    queryFn: () => send(api.GET("/api/work/{id}/feedback/", at(id))).then(withTuples<Schemas["Feedback"]>),
    ...ALWAYS_FRESH,
  });
  return <Loaded query={query}>{(feedback) => <Findings id={id} feedback={feedback} />}</Loaded>;
}

const scrollTo = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

function Findings({ id, feedback }: { id: number; feedback: Schemas["Feedback"] }) {
  const { findings, matches, annotator, project } = feedback;
  const isMine = useSession().data?.username === annotator;
  const text = useMemo(() => new IndexedText(feedback.text, feedback.sentences), [feedback]);
  const types = new Types(feedback.types);
  const [current, setCurrent] = useState(0);
  useHotkeys([
    ["J", () => setCurrent(Math.min(current + 1, findings.length - 1))],
    ["K", () => setCurrent(Math.max(current - 1, 0))],
  ]);

  const inQuestion = new Map(findings.flatMap(({ places }) => places.map((place) => [String(place), place] as const)));
  const inGold = new Set(feedback.gold_spans.map(({ fragments }) => String(fragments)));
  const selected = findings[current]?.places.map(String) ?? [];
  const marks = [
    ...feedback.gold_spans,
    ...[...inQuestion].filter(([key]) => !inGold.has(key)).map(([key, place]) => markAt(key, place, { kind: "other" })),
  ].map((span) => {
    const key = String(span.fragments);
    return {
      ...span,
      state: selected.includes(key) ? ("selected" as const) : inQuestion.has(key) ? ("disputed" as const) : undefined,
    };
  });
  const first = Math.max(0, current - NEAR);
  return (
    <div className="workspace" style={{ "--side-width": "440px" } as CSSProperties}>
      <WorkspaceHeading
        project={project}
        title={feedback.title}
        about={`${isMine ? "Your work" : `The work of ${annotator}`} against gold · ${STAGE_NAMES[feedback.stage]}`}
        provenance={feedback.provenance}
      >
        <Button component={Link} to={`/work/${id}`} variant="default" flex="none">
          Open the work
        </Button>
        {isMine && (
          <Button component={Link} to={`/projects/${project}`} flex="none">
            Go on
          </Button>
        )}
      </WorkspaceHeading>
      <ReadingText
        text={text}
        marks={marks}
        colourOf={(mark) => (mark.type ? types.spanColour(mark) : "#868e96")}
        reveal={findings[current]?.places[0]![0]![0]}
        onPick={(ids) => {
          const picked = marks.filter((mark) => ids.includes(mark.id)).map(({ fragments }) => String(fragments));
          const index = findings.findIndex(({ places }) => places.some((place) => picked.includes(String(place))));
          if (index >= 0) setCurrent(index);
        }}
      />
      <aside>
        <Stack>
          <SimpleGrid cols={2}>
            <Figure
              label="Score (F1)"
              value={share(feedback.score)}
              note={`The pass mark is ${percent(feedback.pass_mark)}`}
            />
            <Figure
              label="Found"
              value={`${count(matches.second_found ?? 0)} of ${count(matches.second ?? 0)}`}
              note={`${count(matches.first_found ?? 0)} of ${count(matches.first ?? 0)} marked were right`}
            />
          </SimpleGrid>
          {findings.length ? (
            <Group gap="xs">
              {Object.entries(COLOURS).map(([verdict, colour]) => (
                <Badge key={verdict} color={colour}>
                  {count(findings.filter((finding) => finding.verdict === verdict).length)} {verdict}
                </Badge>
              ))}
              <Text size="xs" c="dimmed" ml="auto">
                <Kbd size="xs">J</Kbd> next <Kbd size="xs">K</Kbd> previous
              </Text>
            </Group>
          ) : (
            <Empty icon={IconCircleCheck} title="No differences">
              This says the same as gold.
            </Empty>
          )}
          <Stack gap={6} role="list" aria-label="Differences from gold">
            {findings.slice(first, current + NEAR).map(({ verdict, places, work, gold }, offset) => {
              const isCurrent = first + offset === current;
              return (
                <Paper key={first + offset} role="listitem" ref={isCurrent ? scrollTo : undefined}>
                  <UnstyledButton
                    className="list-row"
                    p="xs"
                    aria-current={isCurrent}
                    onClick={() => setCurrent(first + offset)}
                  >
                    <Group gap="xs" wrap="nowrap" align="start">
                      <Badge color={COLOURS[verdict]} w={70} flex="none">
                        {capitalise(verdict)}
                      </Badge>
                      <div>
                        {gold && (
                          <div>
                            Gold: <b>{gold}</b>
                          </div>
                        )}
                        {work && (
                          <div>
                            {isMine ? "You" : annotator}: {work}
                          </div>
                        )}
                        {isCurrent && places.map((place, index) => <Quote key={index} excerpt={text.excerpt(place)} />)}
                      </div>
                    </Group>
                  </UnstyledButton>
                </Paper>
              );
            })}
          </Stack>
        </Stack>
      </aside>
    </div>
  );
}
