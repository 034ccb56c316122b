import { Badge, Button, Group, Kbd, Paper, Stack, Text } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";

import type { Schemas } from "../api/types";
import { Quote } from "../components/Quote";
import type { IndexedText } from "../editor/state/text";
import { shorten } from "../format";
import { type Item, REJECT, type Review } from "./review";

const ISSUES = {
  missing: "Not everyone has it",
  boundary: "Different words",
  label: "Different types",
  direction: "Opposite directions",
  details: "Different attributes",
};

export function describe({ span, links }: Schemas["Version"], review: Review, text: IndexedText): string {
  const words = (id: string) => `“${shorten(text.quote(review.span(id).fragments), 40)}”`;
  if (span) return `${span.type} “${shorten(text.quote(span.fragments), 60)}”`;
  return links.map(({ source, label, target }) => `${words(source)} ${label} ${words(target)}`).join("; ");
}

interface Props {
  item: Item;
  review: Review;
  text: IndexedText;
  annotators: string[];
  onDecide: (choice: string | null) => void;
}

export function DifferenceCard({ item, review, text, annotators, onDecide }: Props) {
  const status = review.status(item);
  const without = annotators.filter((name) => !item.versions.some((version) => version.annotators.includes(name)));
  const places = item.ends.length ? item.ends : [item.id];
  const context = places.map((id) => review.span(id).fragments).sort((a, b) => a[0]![0] - b[0]![0]);
  return (
    <Paper p="md" shadow="xs" role="group" aria-label="Current difference">
      <Stack gap="sm">
        <Group justify="space-between">
          <Text fw={650}>{item.ends.length ? "Link" : "Span"}</Text>
          <Badge color="orange">{ISSUES[item.issue!]}</Badge>
        </Group>
        {context.map((fragments, index) => (
          <Quote key={index} excerpt={text.excerpt(fragments)} />
        ))}
        {item.versions.map((version, index) => (
          <Option
            key={version.id}
            who={version.annotators}
            what={describe(version, review, text)}
            details={item.issue === "details" ? detailsOf(version, review, text) : undefined}
            action="Accept"
            hotkey={String(index + 1)}
            chosen={status === "accepted" && review.chosen(item) === version}
            disabled={status === "dropped"}
            onClick={() => onDecide(version.id)}
          />
        ))}
        <Option
          who={without}
          what={item.ends.length ? "No link" : "Nothing marked"}
          action="Reject"
          hotkey="R"
          chosen={status === "rejected"}
          disabled={status === "dropped"}
          onClick={() => onDecide(REJECT)}
        />
        {status === "dropped" && (
          <Text size="sm" c="dimmed">
            This link is left out, because one of its spans was rejected.
          </Text>
        )}
        {(status === "accepted" || status === "rejected") && (
          <Button variant="subtle" size="xs" onClick={() => onDecide(null)}>
            Take the decision back
          </Button>
        )}
      </Stack>
    </Paper>
  );
}

function detailsOf({ span }: Schemas["Version"], review: Review, text: IndexedText): string {
  const details = [
    ...Object.entries(span!.attributes).map(([name, value]) => `${name}: ${value}`),
    ...span!.arguments.map(({ role, target }) => `${role}: ${text.quote(review.span(target).fragments)}`),
    ...span!.references.map(({ target }) => target),
  ];
  return details.join(" · ") || "No attributes";
}

interface OptionProps {
  who: string[];
  what: string;
  details?: string;
  action: string;
  hotkey: string;
  chosen: boolean;
  disabled: boolean;
  onClick: () => void;
}

function Option({ who, what, details, action, hotkey, chosen, disabled, onClick }: OptionProps) {
  return (
    <Paper p="xs" bg={chosen ? "var(--mantine-color-teal-light)" : "var(--backdrop)"}>
      <Group wrap="nowrap" justify="space-between" gap="xs">
        <div>
          <Text size="xs" c="dimmed">
            {who.join(", ") || "Neither"}
          </Text>
          <Text size="sm" fw={550}>
            {what}
          </Text>
          <Text size="xs">{details}</Text>
        </div>
        <Button
          size="xs"
          flex="none"
          color="teal"
          variant={chosen ? "filled" : "default"}
          aria-pressed={chosen}
          disabled={disabled}
          rightSection={chosen ? <IconCheck size={16} /> : <Kbd size="xs">{hotkey}</Kbd>}
          onClick={onClick}
        >
          {action}
        </Button>
      </Group>
    </Paper>
  );
}
