import { Badge, Button, Group, Kbd, Paper, Stack, Text } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { Quote } from "../components/Quote";
import type { IndexedText } from "../editor/state/text";
import { listed, shorten } from "../format";
import { ISSUES } from "./QueueTools";
import { type Item, REJECT, type Review, type Version } from "./review";

export function describe({ span, links }: Pick<Version, "span" | "links">, review: Review, text: IndexedText): string {
  const words = (id: string) => `“${shorten(text.quote(review.span(id).fragments), 40)}”`;
  if (span) return `${span.type} “${shorten(text.quote(span.fragments), 60)}”`;
  return links.map(({ source, label, target }) => `${words(source)} ${label} ${words(target)}`).join("; ");
}

interface Props {
  item: Item;
  review: Review;
  text: IndexedText;
  annotators: string[];
  disabled: boolean;
  onDecide: (choice: string | null) => void;
  onWrite: () => void;
}

export function DifferenceCard({ item, review, text, annotators, disabled, onDecide, onWrite }: Props) {
  const status = review.status(item);
  const chosen = status === "accepted" ? review.chosen(item) : undefined;
  const written = chosen?.id === "" ? chosen : undefined;
  const without = annotators.filter((name) => !item.versions.some((version) => version.annotators.includes(name)));
  const inOwnPlace = ({ span }: Version) =>
    item.issue === "boundary" && <Quote excerpt={text.excerpt(span!.fragments)} />;
  const context = item.ends.length ? item.ends : item.issue === "boundary" ? [] : [item.id];
  return (
    <Paper p="md" shadow="xs" role="group" aria-label="Current difference">
      <Stack gap="sm">
        <Group gap="xs">
          <Text fw={650} flex={1}>
            {item.ends.length ? "Link" : "Span"}
          </Text>
          {review.isByMajority(item) && <Badge color="gray">By majority</Badge>}
          <Badge color={item.issue ? "orange" : "teal"}>{item.issue ? ISSUES[item.issue] : "Everyone agrees"}</Badge>
        </Group>
        {context.map((id) => (
          <Quote key={id} excerpt={text.excerpt(review.span(id).fragments)} />
        ))}
        {item.versions.map((version, index) => (
          <Option
            key={version.id}
            who={listed(version.annotators)}
            what={describe(version, review, text)}
            action="Accept"
            hotkey={String((index + 1) % 10)}
            chosen={chosen === version}
            disabled={disabled}
            onClick={() => onDecide(version.id)}
          >
            {inOwnPlace(version)}
            {item.issue === "details" && <Text size="xs">{detailsOf(version, review, text)}</Text>}
            {version.suggested && <Badge color="grape">From a model's suggestion</Badge>}
            {version.implied_for.length > 0 && (
              <Badge color="teal">Implied by the links of {listed(version.implied_for)}</Badge>
            )}
            {[version.span, ...version.links].map(
              (part, at) =>
                part?.note && (
                  <Text key={at} size="xs" fs="italic">
                    Note: {part.note}
                  </Text>
                ),
            )}
          </Option>
        ))}
        <Option
          who={listed(without) || "Nobody"}
          what={item.ends.length ? "No link" : "Nothing marked"}
          action="Reject"
          hotkey="R"
          chosen={status === "rejected"}
          disabled={disabled}
          onClick={() => onDecide(REJECT)}
        />
        <Option
          who="The adjudicator"
          what={written ? describe(written, review, text) : "Something else"}
          action="Write"
          hotkey="W"
          chosen={!!written}
          disabled={disabled}
          onClick={onWrite}
        />
        {status === "dropped" && (
          <Text size="sm" c="dimmed">
            This link is left out, because one of its spans was rejected.
          </Text>
        )}
        {!disabled && review.isDecided(item) && (
          <Button variant="subtle" size="xs" onClick={() => onDecide(null)}>
            Take the decision back
          </Button>
        )}
      </Stack>
    </Paper>
  );
}

function detailsOf({ span }: Version, review: Review, text: IndexedText): string {
  const details = [
    ...Object.entries(span!.attributes).map(([name, value]) => `${name}: ${value}`),
    ...span!.arguments.map(({ role, target }) => `${role}: ${text.quote(review.span(target).fragments)}`),
    ...span!.references.map(({ target }) => target),
  ];
  return details.join(" · ") || "No attributes";
}

interface OptionProps {
  who: string;
  what: string;
  children?: ReactNode;
  action: string;
  hotkey: string;
  chosen: boolean;
  disabled: boolean;
  onClick: () => void;
}

function Option({ who, what, children, action, hotkey, chosen, disabled, onClick }: OptionProps) {
  return (
    <Paper p="xs" bg={chosen ? "var(--mantine-color-teal-light)" : "var(--backdrop)"}>
      <Group wrap="nowrap" justify="space-between" gap="xs">
        <div>
          <Text size="xs" c="dimmed">
            {who}
          </Text>
          <Text size="sm" fw={550}>
            {what}
          </Text>
          {children}
        </div>
        <Button
          size="xs"
          flex="none"
          color="teal.9"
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
