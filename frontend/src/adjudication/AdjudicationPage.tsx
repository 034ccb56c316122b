import { Alert, Kbd, Stack, Text } from "@mantine/core";
import { type HotkeyItem, useHotkeys } from "@mantine/hooks";
import { IconCircleCheck } from "@tabler/icons-react";
import { type CSSProperties, useMemo, useState } from "react";
import { useSearchParams } from "react-router";

import { useAdjudication } from "../api/queries";
import type { Schemas } from "../api/types";
import { Fraction } from "../components/Fraction";
import { WorkspaceHeading } from "../components/Headings";
import { useIdParam } from "../components/params";
import { Loaded } from "../components/States";
import { UndoButtons } from "../components/UndoButtons";
import { IndexedText } from "../editor/state/text";
import { Types } from "../editor/state/types";
import { SaveState } from "../editor/view/SaveState";
import { ReadingText } from "../editor/view/surface/ReadingText";
import { count, listed, plural } from "../format";
import { STAGE_NAMES } from "../pages/stages";
import { DifferenceCard } from "./DifferenceCard";
import { DifferenceList } from "./DifferenceList";
import { MakeGoldButton, SendBackMenu } from "./Finishing";
import { MergeContradictions } from "./MergeContradictions";
import { FILTERS, type FilterName, QueueTools } from "./QueueTools";
import { type Choice, type Item, REJECT, Review } from "./review";
import { useDecisions } from "./useDecisions";
import { WritingCard } from "./WritingCard";

export function AdjudicationPage() {
  const [id, stage] = [useIdParam(), useSearchParams()[0].get("stage")];
  const query = useAdjudication(id, stage ? Number(stage) : undefined);
  return (
    <Loaded query={query}>
      {(adjudication) => (
        <AdjudicationView key={query.dataUpdatedAt} id={id} adjudication={adjudication} reload={query.refetch} />
      )}
    </Loaded>
  );
}

function AdjudicationView({
  id,
  adjudication,
  reload,
}: {
  id: number;
  adjudication: Schemas["Adjudication"];
  reload: () => void;
}) {
  const { annotators, may_decide: mayDecide, kind, wanted } = adjudication;
  const text = useMemo(() => new IndexedText(adjudication.text, adjudication.sentences), [adjudication]);
  const types = new Types(adjudication.types);
  const { choices, unsaved, decide, travel, ...steps } = useDecisions(id, adjudication);
  const review = useMemo(() => new Review(adjudication, choices), [adjudication, choices]);
  const [filter, setFilter] = useState<FilterName>("all");
  const [current, setCurrent] = useState<Item | undefined>(() => review.pending()[0]);
  const [writingFor, setWritingFor] = useState<Item>();
  const [{ differences }, pending] = [review, review.pending().length];
  const queue = differences.filter((item) => FILTERS[filter].shows(item, review));
  const isOpen = mayDecide && current !== undefined && review.status(current) !== "dropped";
  const isWriting = isOpen && writingFor === current;

  function settle(choice: Choice | null) {
    if (!isOpen) return;
    decide({ [current.id]: choice });
    setWritingFor(undefined);
    const after = new Review(adjudication, { ...choices, [current.id]: choice });
    if (choice) setCurrent(after.nextPending(current, queue) ?? (filter === "all" ? undefined : current));
  }
  function undoOrRedo(way: "undo" | "redo") {
    const changed = travel(way);
    if (changed) setCurrent([...adjudication.spans, ...adjudication.links].find((item) => item.id === changed));
  }
  function step(by: number) {
    const index = queue.indexOf(current!);
    setCurrent(queue.at(index < 0 ? Math.min(0, by) : (index + by) % queue.length));
  }
  const keys: HotkeyItem[] = [
    ["J", () => step(1)],
    ["K", () => step(-1)],
    ["N", () => setCurrent(review.nextPending(current!, queue) ?? current)],
    ["R", () => settle(REJECT)],
    ["W", () => setWritingFor(current)],
    ["mod+Z", () => undoOrRedo("undo")],
    ["mod+shift+Z", () => undoOrRedo("redo")],
    ...(current?.versions ?? []).map((version, index): HotkeyItem => [
      String((index + 1) % 10),
      () => settle(version.id),
    ]),
  ];
  useHotkeys(
    isWriting
      ? []
      : keys.map(([key, act]) => [
          key,
          (event) => (event.target as Element).closest("[role=dialog], [role=menu]") || act(event),
        ]),
  );

  const agreed = (items: Item[]) => items.filter(({ issue }) => !issue).length;
  const merged = [
    ...(adjudication.layers.includes("spans") ? [plural(agreed(adjudication.spans), "span")] : []),
    ...(kind === "spans" ? [] : [plural(agreed(adjudication.links), "link")]),
  ];
  const byMajority = differences.filter(review.isByMajority).length;
  const decided = differences.length - pending;
  return (
    <div className="workspace" style={{ "--side-width": "460px" } as CSSProperties}>
      <WorkspaceHeading
        project={adjudication.project}
        title={adjudication.title}
        about={`Adjudicating ${listed(annotators)}${kind === "all" ? "" : ` · ${STAGE_NAMES[kind]}`}`}
        provenance={adjudication.provenance}
      >
        {mayDecide && (
          <>
            <SaveState unsaved={unsaved} />
            <UndoButtons {...steps} travel={undoOrRedo} />
            <SendBackMenu adjudication={adjudication} />
            <MakeGoldButton {...{ id, adjudication, reload }} disabled={pending > 0 || unsaved > 0} />
          </>
        )}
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
            <Fraction
              done={decided}
              of={differences.length}
              label={`${count(decided)} of ${plural(differences.length, "difference")} decided`}
              aside={
                <>
                  <Kbd size="xs">J</Kbd> <Kbd size="xs">K</Kbd> move <Kbd size="xs">N</Kbd> next undecided
                </>
              }
            />
            <Text size="xs" c="dimmed">
              Agreed, and merged without asking: {listed(merged)}.{" "}
              {byMajority > 0 && `Settled by majority: ${count(byMajority)}.`}
            </Text>
          </Stack>
          {!mayDecide && <Alert>This stage is closed. To change a decision, reopen it from the document list.</Alert>}
          {mayDecide && annotators.length < wanted && (
            <Alert color="orange">
              This stage asks for {plural(wanted, "annotator")}, and has only {annotators.length}.
            </Alert>
          )}
          {isWriting ? (
            <WritingCard
              item={current}
              {...{ adjudication, review, text }}
              onSave={settle}
              onCancel={() => setWritingFor(undefined)}
            />
          ) : (
            current && (
              <DifferenceCard
                item={current}
                {...{ review, text, annotators }}
                disabled={!isOpen}
                onDecide={settle}
                onWrite={() => setWritingFor(current)}
              />
            )
          )}
          <MergeContradictions {...{ adjudication, review, text }} onPick={setCurrent}>
            {mayDecide && !pending && (
              <Alert
                color="teal"
                icon={<IconCircleCheck />}
                title={differences.length ? "Everything is decided" : "There are no differences"}
              >
                Choose “{adjudication.gold ? "Update gold" : "Make gold"}” to save the result.
              </Alert>
            )}
          </MergeContradictions>
          {differences.length > 0 && (
            <QueueTools
              {...{ review, queue, filter, annotators }}
              onFilter={(name) => {
                const shown = differences.filter((item) => FILTERS[name].shows(item, review));
                setFilter(name);
                setCurrent(review.pending(shown)[0] ?? shown[0]);
              }}
              onDecide={mayDecide ? decide : undefined}
            />
          )}
          <DifferenceList {...{ review, queue, text, current }} onPick={setCurrent} />
        </Stack>
      </aside>
    </div>
  );
}
