import { Alert, Button, Group, Loader, NumberInput, Stack, Text, Title } from "@mantine/core";
import { IconSparkles } from "@tabler/icons-react";
import { useState } from "react";

import { isActive } from "../../../api/queries";
import type { Schemas } from "../../../api/types";
import { Quote } from "../../../components/Quote";
import { Empty, ErrorMessage, Loaded } from "../../../components/States";
import { count } from "../../../format";
import { LAYER_NAMES } from "../../../pages/stages";
import type { Editor, Suggestion } from "../../state/editor";
import {
  acceptFrom,
  currentSuggestion,
  isLink,
  rejectBelow,
  stepSuggestion,
  wasSuggested,
} from "../../state/suggestions";
import { KeyButton } from "../KeyButton";
import { SuggestionWords, Verdicts } from "../SuggestionWords";
import { useEditorState } from "../useEditor";
import { useAsking, useOffer, useOpenSuggestions } from "../useSuggestions";

export function SuggestionsPanel({ editor }: { editor: Editor }) {
  return <Loaded query={useOffer(editor)}>{(offer) => <Offer editor={editor} offer={offer} />}</Loaded>;
}

function Offer({ editor, offer: { is_on, job, withheld } }: { editor: Editor; offer: Schemas["Offered"] }) {
  const [open, asking] = [useOpenSuggestions(editor), useAsking(editor)];
  const { annotations, rejected, unsaved } = useEditorState(editor, ({ annotations, rejected, unsaved }) => ({
    annotations,
    rejected,
    unsaved,
  }));
  if (!is_on) {
    return (
      <Empty icon={IconSparkles} title="No suggestions yet">
        The project's admin has not trained a model for this stage.
      </Empty>
    );
  }
  if (job ? isActive(job) : !asking.isError) {
    return (
      <Group p="md" wrap="nowrap" role="status">
        <Loader size="sm" />
        <Text size="sm">
          {job?.no_worker ? "No worker is running, so suggestions have to wait." : "Making suggestions."} You can go on
          annotating.
        </Text>
      </Group>
    );
  }
  const accepted = [...annotations.spans.values(), ...annotations.links.values()].filter(wasSuggested).length;
  return (
    <Stack p="md">
      <Text size="sm" fw={600}>
        {count(open.length)} open, {count(accepted)} accepted, {count(rejected.size)} rejected
      </Text>
      <ErrorMessage title="Suggestions could not be made" message={job?.error} />
      {Object.entries(withheld).map(([layer, reason]) => (
        <Alert key={layer} color="gray" p="xs">
          {LAYER_NAMES[layer as Schemas["Layer"]]}: {reason}
        </Alert>
      ))}
      {open.length > 0 && <Current editor={editor} />}
      {open.length > 0 && <InBulk editor={editor} open={open} />}
      <Group gap="xs">
        <Button
          variant="default"
          size="xs"
          disabled={unsaved > 0}
          loading={asking.isPending}
          onClick={() => asking.mutate()}
        >
          Suggest again
        </Button>
        {rejected.size > 0 && (
          <Button variant="default" size="xs" onClick={() => editor.set({ rejected: new Set() })}>
            Bring back the rejected
          </Button>
        )}
      </Group>
      <Text size="xs" c="dimmed">
        Suggestions are dashed, and count only once you accept them. The model misses things too, so read the whole
        text.
        {editor.work.stage === "all" &&
          " Links are suggested between the events that you have marked: ask again after marking more."}
      </Text>
    </Stack>
  );
}

function Current({ editor }: { editor: Editor }) {
  const suggestion = useEditorState(editor, (state) => currentSuggestion(editor, state));
  const next = (
    <KeyButton shortcut="]" onClick={() => stepSuggestion(editor, 1)}>
      {suggestion ? "Skip" : "Go to the next"}
    </KeyButton>
  );
  if (!suggestion) return <Group>{next}</Group>;
  const { item } = suggestion;
  const spans = isLink(item) ? [item.source, item.target].map((id) => editor.state.annotations.spans.get(id)!) : [item];
  return (
    <div className="link-card" role="group" aria-label="Current suggestion">
      <Text size="sm" fw={550}>
        <SuggestionWords {...{ editor, suggestion }} />
      </Text>
      {spans.map(({ id, fragments }) => (
        <Quote key={id} excerpt={editor.text.excerpt(fragments)} />
      ))}
      <div className="roles">
        <Verdicts editor={editor} />
        {next}
      </div>
    </div>
  );
}

function InBulk({ editor, open }: { editor: Editor; open: Suggestion[] }) {
  const [typed, setTyped] = useState<string | number>(90);
  const least = Number(typed) / 100;
  const sure = open.filter(({ confidence }) => confidence >= least).length;
  return (
    <Stack gap="xs">
      <Title order={2} size="h3">
        In bulk
      </Title>
      <NumberInput
        size="xs"
        w={160}
        label="Confidence"
        suffix="%"
        min={0}
        max={100}
        step={5}
        allowDecimal={false}
        allowNegative={false}
        value={typed}
        onChange={setTyped}
      />
      <Group gap="xs">
        <Button size="xs" disabled={!sure || typed === ""} onClick={() => acceptFrom(editor, least)}>
          Accept {count(sure)} at or above
        </Button>
        <Button size="xs" variant="default" disabled={sure === open.length} onClick={() => rejectBelow(editor, least)}>
          Reject {count(open.length - sure)} below
        </Button>
      </Group>
    </Stack>
  );
}
