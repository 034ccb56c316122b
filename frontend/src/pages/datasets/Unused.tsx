import { Accordion, Table, Text } from "@mantine/core";
import { groups } from "d3-array";

import { count, plural } from "../../format";

export function Unused({ reasons, of }: { reasons: Record<string, string>; of: number }) {
  const unused = Object.entries(reasons);
  if (!unused.length) return null;
  const body = groups(unused, ([, why]) => why).map(([why, theirs]) => [why, theirs.map(([name]) => name).join(", ")]);
  return (
    <Accordion variant="contained">
      <Accordion.Item value="unused" bg="var(--paper)">
        <Accordion.Control>
          <Text size="sm">
            {count(unused.length)} of {plural(of, "gold document")} {unused.length > 1 ? "give" : "gives"} no questions
          </Text>
        </Accordion.Control>
        <Accordion.Panel>
          <Table.ScrollContainer minWidth={0} maxHeight={320} type="native" tabIndex={0}>
            <Table layout="fixed" style={{ overflowWrap: "anywhere" }} data={{ head: ["Why", "Documents"], body }} />
          </Table.ScrollContainer>
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}
