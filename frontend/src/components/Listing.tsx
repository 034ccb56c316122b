import { Group, Pagination, Paper, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";

import { Loaded } from "./States";

interface Props<Item> {
  query: Parameters<typeof Loaded<{ results: Item[]; pages: number }>>[0]["query"];
  head: string[];
  row: (item: Item) => ReactNode[];
  empty: string;
  paging?: [page: number, setPage: (page: number) => void];
}

/** One of the API's lists as a table, with its loading, empty and error states. */
export function Listing<Item>({ query, head, row, empty, paging }: Props<Item>) {
  return (
    <Paper>
      <Loaded query={query}>
        {({ results, pages }) =>
          results.length ? (
            <>
              <Table data={{ head, body: results.map(row) }} />
              {paging && pages > 1 && (
                <Group justify="end" p="sm">
                  <Pagination size="sm" total={pages} value={paging[0]} onChange={paging[1]} />
                </Group>
              )}
            </>
          ) : (
            <Text p="md" size="sm" c="dimmed">
              {empty}
            </Text>
          )
        }
      </Loaded>
    </Paper>
  );
}
