import { Paper, Table, Text, Title } from "@mantine/core";

import { useModels } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../components/States";
import { NONE } from "../../format";
import { differing, headingsOf } from "./SettingsFields";

export function RunSettings({ run }: { run: Schemas["RunDetail"] }) {
  return (
    <Paper p="md">
      <Title order={3}>Settings</Title>
      <Text size="sm" c="dimmed" mb="sm">
        Those in bold differ from the {run.preset} preset.
      </Text>
      <Loaded query={useModels()}>
        {(models) => {
          const model = models.find(({ name }) => name === run.model)!;
          const changed = differing(run.settings, model.presets[run.preset]!);
          return (
            <div style={{ columns: "280px 3", columnGap: 40 }}>
              {headingsOf(model.settings.filter(({ name }) => name in run.settings)).map(({ heading, members }) => (
                <Table
                  key={heading}
                  verticalSpacing={3}
                  horizontalSpacing={0}
                  captionSide="top"
                  mb="md"
                  style={{ breakInside: "avoid" }}
                >
                  <Table.Caption ta="left" fw={600}>
                    {heading}
                  </Table.Caption>
                  <Table.Tbody>
                    {members.map(({ name, help }) => (
                      <Table.Tr key={name} title={help} fw={name in changed ? 700 : undefined}>
                        <Table.Td>{name}</Table.Td>
                        <Table.Td ta="right" style={{ overflowWrap: "anywhere" }}>
                          {String(run.settings[name]) || NONE}
                        </Table.Td>
                      </Table.Tr>
                    ))}
                  </Table.Tbody>
                </Table>
              ))}
            </div>
          );
        }}
      </Loaded>
    </Paper>
  );
}
