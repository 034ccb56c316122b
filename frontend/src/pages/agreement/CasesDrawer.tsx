import { Anchor, Badge, Button, Drawer, Group, Paper, Stack, Text } from "@mantine/core";
import { IconCircleCheck } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, send } from "../../api/client";
import { ALWAYS_FRESH } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Quote } from "../../components/Quote";
import { Empty, Loaded } from "../../components/States";
import { type Cell, ROWS } from "./rows";

export function CasesDrawer({
  project: id,
  cell: { about, ...cell },
  onClose,
}: {
  project: number;
  cell: Cell;
  onClose: () => void;
}) {
  const query = useInfiniteQuery({
    queryKey: ["cases", id, cell],
    queryFn: ({ pageParam: page }) =>
      send(api.GET("/api/projects/{id}/agreement/cases/", { params: { path: { id }, query: { ...cell, page } } })),
    initialPageParam: 1,
    getNextPageParam: ({ has_more }, pages) => (has_more ? pages.length + 1 : null),
    select: ({ pages }) => pages.flatMap(({ results }) => results),
    ...ALWAYS_FRESH,
  });
  const title = [ROWS[cell.row], about, cell.first && `${cell.first} and ${cell.second}`].filter(Boolean).join(" · ");
  return (
    <Drawer
      opened
      onClose={onClose}

      size="lg"
      title={<b>Disagreements: {title}</b>}
    >
      <Loaded query={query}>
        {(cases) =>
          cases.length ? (
            <Stack gap="xs">
              {cases.map((found, index) => (
                <Case key={index} found={found} />
              ))}
              {query.hasNextPage && (
                <Button variant="default" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                  Show more
                </Button>
              )}
            </Stack>
          ) : (
            <Empty icon={IconCircleCheck} title="No disagreements">
              They say the same throughout.
            </Empty>
          )
        }
      </Loaded>
    </Drawer>
  );
}

function Case({
  found: { title, excerpts, annotators, works, sides, position, implied, in_kappa },
}: {
  found: Schemas["Case"];
}) {
  const isPair = excerpts.length > 1;
  const inWords = (side: string) => {
    if (!isPair) return side;
    if (side === "not marked") return "did not mark both spans";
    return side === "none" ? "no link" : `“${excerpts[0]!.words}” ${side} “${excerpts[1]!.words}”`;
  };
  return (
    <Paper p="sm" role="group" aria-label="Disagreement">
      <Stack gap={4}>
        <Group gap="xs" wrap="nowrap">
          <Text size="xs" c="dimmed" flex={1} truncate>
            {title}
          </Text>
          {implied && <Badge color="teal">Implied by the other's links</Badge>}
          {isPair && !in_kappa && <Badge color="gray">Counts in F1 only</Badge>}
        </Group>
        {excerpts.map((excerpt, index) => (
          <Quote key={index} excerpt={excerpt} />
        ))}
        {annotators.map((name, index) => (
          <Text key={name} size="sm">
            <Anchor
              component={Link}
              to={`/work/${works[index]}?at=${position}`}
              target="_blank"
              inherit
              fw={600}
              underline="always"
            >
              {name}
            </Anchor>
            : {inWords(sides[index]!)}
          </Text>
        ))}
      </Stack>
    </Paper>
  );
}
