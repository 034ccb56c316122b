import { Alert, Button, Group, Kbd, Menu, Progress, Stack, Text } from "@mantine/core";
import { type HotkeyItem, useHotkeys } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { IconChevronDown, IconCircleCheck } from "@tabler/icons-react";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import { type CSSProperties, useMemo, useState } from "react";
import { useNavigate } from "react-router";

import { api, at, send } from "../api/client";
import { useAdjudication } from "../api/queries";
import type { Schemas } from "../api/types";
import { confirm } from "../components/confirm";
import { WorkspaceHeading } from "../components/Headings";
import { useIdParam } from "../components/params";
import { Loaded } from "../components/States";
import { IndexedText } from "../editor/state/text";
import { Types } from "../editor/state/types";
import { SaveState } from "../editor/view/SaveState";
import { ReadingText } from "../editor/view/surface/ReadingText";
import { count, plural } from "../format";
import { DifferenceCard } from "./DifferenceCard";
import { DifferenceList } from "./DifferenceList";
import { type Choices, type Item, REJECT, Review } from "./review";

type Adjudication = Schemas["Adjudication"];

export function AdjudicationPage() {
  const id = useIdParam();
  const query = useAdjudication(id);
  return (
    <Loaded query={query}>
      {(adjudication) => (
        <AdjudicationView key={query.dataUpdatedAt} id={id} adjudication={adjudication} reload={query.refetch} />
      )}
    </Loaded>
  );
}

/** A decision shows at once. If it cannot be saved, it is taken off the page again. */
function useDecisions(id: number, initial: Choices) {
  const [saved, setSaved] = useState(initial);
  const [sending, setSending] = useState<Choices[]>([]);
  const { mutate } = useMutation({
    mutationKey: ["decide", id],
    scope: { id: `decide ${id}` },
    meta: { keepsCache: true },
    mutationFn: (choices: Choices) =>
      send(api.POST("/api/documents/{id}/decisions/", { ...at(id), body: { choices } })),
    onMutate: (choices) => setSending((queue) => [...queue, choices]),
    onSuccess: (_, choices) => setSaved((earlier) => ({ ...earlier, ...choices })),
    onSettled: (_, __, choices) => setSending((queue) => queue.filter((queued) => queued !== choices)),
  });
  const unsaved = useIsMutating({ mutationKey: ["decide", id] });
  const choices: Choices = useMemo(() => Object.assign({}, saved, ...sending), [saved, sending]);
  return { choices, unsaved, decide: mutate };
}

function AdjudicationView({
  id,
  adjudication,
  reload,
}: {
  id: number;
  adjudication: Adjudication;
  reload: () => void;
}) {
  const { annotators, gold } = adjudication;
  const navigate = useNavigate();
  const text = useMemo(() => new IndexedText(adjudication.text, adjudication.sentences), [adjudication]);
  const types = new Types(adjudication.types);
  const { choices, unsaved, decide } = useDecisions(id, adjudication.decisions);
  const review = useMemo(() => new Review(adjudication, choices), [adjudication, choices]);
  const { differences, pending } = review;
  const [current, setCurrent] = useState<Item | undefined>(pending[0]);

  const makeGold = useMutation({
    mutationFn: () => send(api.POST("/api/documents/{id}/gold/", at(id))),
    meta: { keepsCache: true },
    // Perhaps an annotator's work has changed since this page was opened.
    onError: () => reload(),
    onSuccess({ work }) {
      notifications.show({ color: "teal", message: "The gold is saved. This is its graph." });
      void navigate(`/work/${work}?graph`);
    },
  });
  const askToReplaceGold = () =>
    confirm(
      "Replace the gold?",
      "This document already has gold. Edits made directly to it will be replaced by the result of these decisions.",
      "Replace gold",
      () => makeGold.mutate(),
    );

  function settle(choice: string | null) {
    if (!current || review.status(current) === "dropped") return;
    decide({ [current.id]: choice });
    if (choice) setCurrent(new Review(adjudication, { ...choices, [current.id]: choice }).nextPending(current));
  }
  const step = (by: number) =>
    setCurrent(differences.at(((current ? differences.indexOf(current) : -1) + by) % differences.length));
  useHotkeys([
    ["J", () => step(1)],
    ["K", () => step(-1)],
    ["R", () => settle(REJECT)],
    ...(current?.versions ?? []).map((version, index): HotkeyItem => [String(index + 1), () => settle(version.id)]),
  ]);

  const agreedSpans = adjudication.spans.filter(({ issue }) => !issue).length;
  const decided = differences.length - pending.length;
  return (
    <div className="workspace" style={{ "--side-width": "440px" } as CSSProperties}>
      <WorkspaceHeading
        project={adjudication.project}
        title={adjudication.title}
        about={`Adjudicating ${annotators.join(" and ")}`}
        provenance={adjudication.provenance}
      >
        <SaveState unsaved={unsaved} />
        <Menu position="bottom-end">
          <Menu.Target>
            <Button variant="default" disabled={!pending.length} rightSection={<IconChevronDown size={14} />}>
              Decide the rest
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {annotators.map((name) => (
              <Menu.Item key={name} onClick={() => decide(review.following(name))}>
                As {name} has them
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
        <Button
          disabled={pending.length > 0 || unsaved > 0}
          loading={makeGold.isPending}
          onClick={() => (gold ? askToReplaceGold() : makeGold.mutate())}
        >
          {gold ? "Update gold" : "Make gold"}
        </Button>
      </WorkspaceHeading>
      <ReadingText
        colourOf={(mark) => types.spanColour(mark)}
        text={text}
        marks={review.marks(current)}
        reveal={current?.position}
        onPick={(ids) =>
          setCurrent(differences.find((item) => [item.id, ...item.ends].some((end) => ids.includes(end))) ?? current)
        }
      />
      <aside>
        <Stack>
          <Stack gap={6}>
            <Group justify="space-between">
              <Text size="sm" fw={600}>
                {count(decided)} of {plural(differences.length, "difference")} decided
              </Text>
              <Text size="xs" c="dimmed">
                <Kbd size="xs">J</Kbd> next <Kbd size="xs">K</Kbd> previous
              </Text>
            </Group>
            <Progress
              aria-label="Decided"
              color="teal"
              value={differences.length ? (100 * decided) / differences.length : 100}
            />
            <Text size="xs" c="dimmed">
              Agreed, and merged without asking: {plural(agreedSpans, "span")} and{" "}
              {plural(adjudication.agreed_links, "link")}.
            </Text>
          </Stack>
          {!pending.length && (
            <Alert
              color="teal"
              icon={<IconCircleCheck />}
              title={differences.length ? "Everything is decided" : "There are no differences"}
            >
              Choose “{gold ? "Update gold" : "Make gold"}” to save the result.
            </Alert>
          )}
          {current && (
            <DifferenceCard item={current} review={review} text={text} annotators={annotators} onDecide={settle} />
          )}
          <DifferenceList review={review} text={text} current={current} onPick={setCurrent} />
        </Stack>
      </aside>
    </div>
  );
}
