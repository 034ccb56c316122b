import { Table, Text } from "@mantine/core";
import { max } from "d3-array";

import { count } from "../../format";
import { CellButton } from "./CellButton";
import type { ViewProps } from "./rows";

export function Confusion({ agreement: { report }, row, open }: ViewProps) {
  const { categories, confusion, undefined_because: reason } = report.overall[row];
  if (!categories.length)
    return (
      <Text size="sm" c="dimmed">
        {reason}
      </Text>
    );
  const [first, second] =
    report.pairs.length === 1 ? report.pairs[0]!.annotators : ["the first of each pair", "the second"];
  const worst = max(confusion.flatMap((counts, i) => counts.filter((_, j) => i !== j))) || 1;
  return (
    <>
      <Text size="sm" c="dimmed">
        Rows are what {first} said, and columns what {second} said. A link is read from its earlier span in the text.
      </Text>
      <Table
        className="figures"
        withColumnBorders
        withTableBorder
        verticalSpacing={6}
        horizontalSpacing="xs"
        w="auto"
        style={{ alignSelf: "start" }}
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Td />
            {categories.map((category) => (
              <Table.Th key={category}>{category}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {categories.map((a, i) => (
            <Table.Tr key={a}>
              <Table.Th scope="row">{a}</Table.Th>
              {categories.map((b, j) => {
                const size = confusion[i]![j]!;
                const heat = `color-mix(in srgb, var(--mantine-color-orange-6) ${Math.round(45 * Math.sqrt(size / worst))}%, transparent)`;
                return (
                  <Table.Td key={b} bg={i === j ? "var(--mantine-color-teal-light)" : heat}>
                    {i === j || !size ? (
                      count(size)
                    ) : (
                      <CellButton
                        onClick={() => open({ row, first_has: a, second_has: b, about: `${a} against ${b}` })}
                      >
                        {count(size)}
                      </CellButton>
                    )}
                  </Table.Td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}
