import { Button, Group, Menu, NativeSelect } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";

import { count } from "../format";
import { type Choices, following, isImplied, type Item, onlyVersion, REJECT, type Review } from "./review";

export const ISSUES = {
  missing: "Not everyone has it",
  boundary: "Different words",
  label: "Different types",
  direction: "Opposite directions",
  details: "Different attributes",
};

const filterOf = (label: string, shows: (item: Item, review: Review) => boolean) => ({ label, shows });
const ofIssue = (issue: keyof typeof ISSUES) => filterOf(ISSUES[issue], (item) => item.issue === issue);

export const FILTERS = {
  all: filterOf("All differences", () => true),
  missing: ofIssue("missing"),
  boundary: ofIssue("boundary"),
  label: ofIssue("label"),
  direction: ofIssue("direction"),
  details: ofIssue("details"),
  implied: filterOf("Implied by the other's links", isImplied),
  majority: filterOf("Settled by majority", (item, review) => review.isByMajority(item)),
};

export type FilterName = keyof typeof FILTERS;

interface Props {
  review: Review;
  queue: Item[];
  filter: FilterName;
  annotators: string[];
  onFilter: (name: FilterName) => void;
  onDecide?: (choices: Choices) => void;
}

export function QueueTools({ review, queue, filter, annotators, onFilter, onDecide }: Props) {
  const sized = Object.entries(FILTERS).map(([value, { label, shows }]) => {
    const size = review.differences.filter((item) => shows(item, review)).length;
    return { value, label: `${label} (${count(size)})`, size };
  });
  const pending = review.pending(queue);
  const ways: [string, (item: Item) => string | undefined][] = [
    ...annotators.map((name): (typeof ways)[number] => [`As ${name} has them`, following(name)]),
    ["Accept those with only one version", onlyVersion],
    ["Reject them all", () => REJECT],
  ];
  return (
    <Group gap="xs" wrap="nowrap">
      <NativeSelect
        size="xs"
        flex={1}
        aria-label="Show"
        value={filter}
        data={sized.filter(({ size, value }) => size || value === filter).map(({ value, label }) => ({ value, label }))}
        onChange={({ target }) => {
          onFilter(target.value as FilterName);
          // The keys do not work while a field has the focus.
          target.blur();
        }}
      />
      {onDecide && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button size="xs" variant="default" disabled={!pending.length} rightSection={<IconChevronDown size={14} />}>
              Decide the rest
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Label>Undecided in this list: {count(pending.length)}</Menu.Label>
            {ways.map(([label, choose]) => (
              <Menu.Item
                key={label}
                disabled={!pending.some(choose)}
                onClick={() => onDecide(review.inBulk(queue, choose))}
              >
                {label}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
    </Group>
  );
}
