import { Group, Pagination, Stack, Text, UnstyledButton } from "@mantine/core";
import { IconCircleCheckFilled, IconCircleDashed, IconCircleMinus, IconCircleXFilled } from "@tabler/icons-react";

import type { IndexedText } from "../editor/state/text";
import { describe } from "./DifferenceCard";
import type { Item, Review } from "./review";

const PAGE_SIZE = 40;
const ICONS = {
  pending: { Icon: IconCircleDashed, colour: "#e8590c" },
  accepted: { Icon: IconCircleCheckFilled, colour: "#099268" },
  rejected: { Icon: IconCircleXFilled, colour: "#868e96" },
  dropped: { Icon: IconCircleMinus, colour: "#868e96" },
};

interface Props {
  review: Review;
  queue: Item[];
  text: IndexedText;
  current?: Item;
  onPick: (item?: Item) => void;
}

/** Shows the page that holds the current difference. */
export function DifferenceList({ review, queue, text, current, onPick }: Props) {
  const page = Math.floor(Math.max(0, queue.indexOf(current!)) / PAGE_SIZE);
  return (
    <Stack gap={0}>
      {queue.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((item) => {
        const status = review.status(item);
        const { Icon, colour } = ICONS[status];
        return (
          <UnstyledButton
            key={item.id}
            className="list-row"
            aria-current={item === current}
            onClick={() => onPick(item)}
          >
            <Group gap="xs" wrap="nowrap">
              <Icon size={16} color={colour} aria-label={status} style={{ flex: "none" }} />
              <Text size="sm" truncate td={status === "rejected" || status === "dropped" ? "line-through" : undefined}>
                {describe(review.chosen(item) ?? item.versions[0]!, review, text)}
              </Text>
            </Group>
          </UnstyledButton>
        );
      })}
      <Pagination
        mt="sm"
        size="sm"
        hideWithOnePage
        total={Math.ceil(queue.length / PAGE_SIZE)}
        value={page + 1}
        onChange={(number) => onPick(queue[(number - 1) * PAGE_SIZE])}
      />
    </Stack>
  );
}
