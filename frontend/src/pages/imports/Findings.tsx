import { List, ScrollArea, Text } from "@mantine/core";

import type { Schemas } from "../../api/types";
import { count } from "../../format";

export function Findings({ findings, total }: { findings: Schemas["Problem"][]; total: number }) {
  return (
    <ScrollArea.Autosize mah={200} type="auto" viewportProps={{ tabIndex: 0 }}>
      <List size="sm" spacing={2} pr="md" style={{ overflowWrap: "anywhere" }}>
        {findings.map(({ file, line, message }, index) => (
          <List.Item key={index}>
            <b>
              {file}
              {line !== null && `, line ${line}`}:
            </b>{" "}
            {message}
          </List.Item>
        ))}
      </List>
      {total > findings.length && <Text size="sm">And {count(total - findings.length)} more.</Text>}
    </ScrollArea.Autosize>
  );
}
