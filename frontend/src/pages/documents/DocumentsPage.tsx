import {
  Button,
  Checkbox,
  Group,
  Modal,
  Pagination,
  Paper,
  SegmentedControl,
  Stack,
  Table,
  TextInput,
} from "@mantine/core";
import { useDebouncedValue, useDisclosure } from "@mantine/hooks";
import { IconFiles, IconSearch, IconUpload, IconUsersPlus } from "@tabler/icons-react";
import { useState } from "react";

import { useDocuments } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count } from "../../format";
import { type Stage, STAGE_ORDER, STAGES } from "../stages";
import { AssignForm } from "./AssignForm";
import { DocumentRow } from "./DocumentRow";
import { RecentImports } from "./RecentImports";
import { UploadForm } from "./UploadForm";

interface Filter {
  page: number;
  search: string;
  stage?: Stage;
}

export function DocumentsPage() {
  const project = useCurrentProject();
  const [filter, setFilter] = useState<Filter>({ page: 1, search: "" });
  const [search] = useDebouncedValue(filter.search, 200);
  const query = useDocuments(project.id, { ...filter, search });
  const [selected, setSelected] = useState<number[]>([]);
  const [uploading, upload] = useDisclosure();
  const [assigning, assign] = useDisclosure();
  const isAdmin = project.role === "admin";

  return (
    <Stack>
      <Group gap="xs">
        <TextInput
          aria-label="Find a document by name"
          placeholder="Find by name"
          leftSection={<IconSearch size={16} />}
          value={filter.search}
          onChange={(event) => setFilter({ ...filter, page: 1, search: event.currentTarget.value })}
        />
        {project.stages && (
          <SegmentedControl
            aria-label="Stage"
            value={filter.stage ?? "all"}
            onChange={(value) => setFilter({ ...filter, page: 1, stage: STAGE_ORDER.find((stage) => stage === value) })}
            data={[
              { value: "all", label: "All" },
              ...STAGE_ORDER.map((stage) => ({
                value: stage,
                label: `${STAGES[stage].label} ${count(project.stages?.[stage] ?? 0)}`,
              })),
            ]}
          />
        )}
        {isAdmin && (
          <Group gap="xs" ml="auto">
            <Button
              variant="default"
              leftSection={<IconUsersPlus size={16} />}
              disabled={!selected.length}
              title="Tick the documents to assign"
              onClick={assign.open}
            >
              Assign{selected.length > 0 && ` ${selected.length}`}
            </Button>
            <Button leftSection={<IconUpload size={16} />} onClick={upload.open}>
              Upload
            </Button>
          </Group>
        )}
      </Group>
      {isAdmin && <RecentImports project={project.id} />}
      <Paper>
        <Loaded query={query}>
          {({ results }) =>
            results.length ? (
              <DocumentTable project={project} rows={results} selected={selected} onSelect={setSelected} />
            ) : search || filter.stage ? (
              <Empty icon={IconSearch} title="No document matches">
                Try another name or stage.
              </Empty>
            ) : (
              <Empty icon={IconFiles} title="No documents yet">
                {isAdmin
                  ? "Upload contracts or articles as text, or annotated files as brat, MAVEN-ERE or TimeML."
                  : "Documents appear here when an admin uploads and assigns them."}
              </Empty>
            )
          }
        </Loaded>
      </Paper>
      <Pagination
        hideWithOnePage
        total={query.data?.pages ?? 1}
        value={filter.page}
        onChange={(page) => setFilter({ ...filter, page })}
      />
      <Modal opened={uploading} onClose={upload.close} title="Upload documents" size="lg">
        <UploadForm project={project.id} onDone={upload.close} />
      </Modal>
      <Modal opened={assigning} onClose={assign.close} title="Assign annotators">
        <AssignForm
          project={project.id}
          documents={selected}
          onDone={() => {
            assign.close();
            setSelected([]);
          }}
        />
      </Modal>
    </Stack>
  );
}

interface TableProps {
  project: Project;
  rows: Schemas["DocumentRow"][];
  selected: number[];
  onSelect: (ids: number[]) => void;
}

function DocumentTable({ project, rows, selected, onSelect }: TableProps) {
  const ids = rows.map((row) => row.id);
  const ticked = ids.filter((id) => selected.includes(id)).length;
  const tick = (some: number[], on: boolean) =>
    onSelect([...selected.filter((id) => !some.includes(id)), ...(on ? some : [])]);
  return (
    <Table highlightOnHover verticalSpacing="xs">
      <Table.Thead>
        <Table.Tr>
          {project.role === "admin" && (
            <Table.Th w={40}>
              <Checkbox
                aria-label="Select all on this page"
                checked={ticked === ids.length}
                indeterminate={ticked > 0 && ticked < ids.length}
                onChange={() => tick(ids, ticked < ids.length)}
              />
            </Table.Th>
          )}
          <Table.Th>Document</Table.Th>
          <Table.Th ta="right">Words</Table.Th>
          {project.stages && <Table.Th>Stage</Table.Th>}
          <Table.Th>{project.stages ? "Annotators" : "Your work"}</Table.Th>
          <Table.Th aria-label="Actions" />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <DocumentRow
            key={row.id}
            row={row}
            role={project.role}
            selected={selected.includes(row.id)}
            onSelect={(on) => tick([row.id], on)}
          />
        ))}
      </Table.Tbody>
    </Table>
  );
}
