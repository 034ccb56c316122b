import { Anchor, Badge, Checkbox, Modal, Pagination, Paper, Table, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { count, NONE, plural } from "../../format";
import { StagedText } from "./StagedText";

type Row = Schemas["StagedRow"];

const FATES = {
  new: { children: "New", color: "teal" },
  known: { children: "Already here", color: "gray" },
  clash: { children: "Name taken", color: "red", title: "The project has another text under this name." },
};

interface Props {
  staged: Schemas["StagedPage"];
  page: number;
  onPage: (page: number) => void;
  hasTexts: boolean;
}

export function StagedTable({ staged: { results, pages }, page, onPage, hasTexts }: Props) {
  const [opened, open] = useState<Row>();
  const isCut = results.some((row) => row.kept_words !== null);
  const hasFolders = results.some((row) => row.folder);
  return (
    <>
      <Paper>
        <Table highlightOnHover verticalSpacing={6}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={40} aria-label="Import" />
              <Table.Th>Document</Table.Th>
              {hasFolders && <Table.Th>Folder</Table.Th>}
              {["Words", ...(isCut ? ["Words kept", "Left out"] : ["Spans", "Links"])].map((head) => (
                <Table.Th key={head} ta="right" w={100}>
                  {head}
                </Table.Th>
              ))}
              <Table.Th w={130}>Status</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {results.map((row) => (
              <Table.Tr key={row.id}>
                <Table.Td>
                  <Included row={row} />
                </Table.Td>
                <Table.Td style={{ overflowWrap: "anywhere" }}>
                  {hasTexts ? (
                    <Anchor component="button" size="sm" fw={600} ta="left" onClick={() => open(row)}>
                      {row.title || row.name}
                    </Anchor>
                  ) : (
                    <Text size="sm">{row.title || row.name}</Text>
                  )}
                </Table.Td>
                {hasFolders && <Table.Td>{row.folder}</Table.Td>}
                {[
                  count(row.words),
                  isCut ? count(row.kept_words ?? row.words) : count(row.spans),
                  isCut ? (row.left_out_parts ? plural(row.left_out_parts, "part") : NONE) : count(row.links),
                ].map((cell, column) => (
                  <Table.Td key={column} ta="right">
                    {cell}
                  </Table.Td>
                ))}
                <Table.Td>
                  <Badge {...FATES[row.fate]} />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Paper>
      <Pagination hideWithOnePage total={pages} value={page} onChange={onPage} />
      <Modal opened={!!opened} onClose={() => open(undefined)} title={opened?.title || opened?.name} size={900}>
        {opened && <StagedText id={opened.id} mayCut={!opened.spans} />}
      </Modal>
    </>
  );
}

function Included({ row }: { row: Row }) {
  const skip = useMutation({
    mutationFn: (skipped: boolean) => send(api.PUT("/api/staged/{id}/", { ...at(row.id), body: { skipped } })),
  });
  return (
    <Checkbox
      aria-label={`Import ${row.name}`}
      checked={!(skip.isPending ? skip.variables : row.skipped)}
      onChange={({ target }) => skip.mutate(!target.checked)}
    />
  );
}
