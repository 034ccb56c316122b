import { Button, Checkbox, Group, Menu, Modal, Pagination, Paper, Stack, Table, Text } from "@mantine/core";
import { useDebouncedValue, useDisclosure } from "@mantine/hooks";
import { IconChevronDown, IconFiles, IconPackageExport, IconSearch, IconUsersPlus } from "@tabler/icons-react";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";

import { type DocumentFilter, useDocuments, useTasks } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { plural } from "../../format";
import { TaskList } from "../home/Tasks";
import { RecentImports } from "../imports/RecentImports";
import { UploadButton } from "../imports/UploadButton";
import { stageChoices } from "../stages";
import { AssignForm } from "./AssignForm";
import { DocumentFilters, readNumber, readStatus } from "./DocumentFilters";
import { DocumentRow } from "./DocumentRow";
import { useReopening } from "./useReopening";

// The list itself offers the others.
const NOT_IN_THE_LIST = ["practice", "test", "take", "answer", "revise"];

export function DocumentsPage() {
  const project = useCurrentProject();
  const [address] = useSearchParams();
  const [filter, setFilter] = useState<DocumentFilter>({
    page: 1,
    search: "",
    status: readStatus(address.get("status")),
    stage: readNumber(address.get("stage")),
  });
  const narrow = (changed: Partial<DocumentFilter>) => setFilter({ ...filter, page: 1, ...changed });
  const [search] = useDebouncedValue(filter.search, 200);
  const query = useDocuments(project.id, { ...filter, search });
  const tasks = useTasks(project.id).data?.filter(
    ({ action }) => NOT_IN_THE_LIST.includes(action) || (action === "none" && !project.statuses),
  );
  const reopening = useReopening(project.id);
  const [selected, setSelected] = useState<number[]>([]);
  const [assigning, assign] = useDisclosure();
  const isAdmin = project.role === "admin";

  return (
    <Stack>
      {!!tasks?.length && (
        <Paper p="md">
          <TaskList project={project.id} tasks={tasks} />
        </Paper>
      )}
      {isAdmin && (
        <Group gap="xs">
          <Text size="sm" c="dimmed" flex={1}>
            {query.data && plural(query.data.count, "document")}
          </Text>
          {selected.length > 0 && (
            <Menu position="bottom-end">
              <Menu.Target>
                <Button variant="default" rightSection={<IconChevronDown size={14} />}>
                  Reopen
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                {stageChoices(project).map(({ label }, stage) => (
                  <Menu.Item key={label} onClick={() => reopening.start({ documents: selected, stage })}>
                    {label}
                  </Menu.Item>
                ))}
              </Menu.Dropdown>
            </Menu>
          )}
          <Button
            variant="default"
            leftSection={<IconUsersPlus size={16} />}
            disabled={!selected.length}
            title="Tick the documents to assign"
            onClick={assign.open}
          >
            Assign{selected.length > 0 && ` ${selected.length}`}
          </Button>
          <Button component={Link} to="exports" variant="default" leftSection={<IconPackageExport size={16} />}>
            Export
          </Button>
          <UploadButton project={project.id} />
        </Group>
      )}
      {isAdmin && <RecentImports project={project.id} />}
      <DocumentFilters project={project} people={query.data?.people ?? {}} filter={filter} narrow={narrow} />
      <Paper>
        <Loaded query={query}>
          {({ results }) =>
            results.length ? (
              <DocumentTable project={project} rows={results} selected={selected} onSelect={setSelected} />
            ) : search || filter.status || filter.person || filter.work || filter.stage !== undefined ? (
              <Empty icon={IconSearch} title="No document matches">
                Try other words, search elsewhere, or loosen the filters.
              </Empty>
            ) : (
              <Empty icon={IconFiles} title="No documents yet">
                {isAdmin
                  ? "Upload contracts or annotated corpora, fetch Wikipedia articles, or bring in a project’s archive."
                  : "Documents appear here when you take them, or an admin assigns them."}
              </Empty>
            )
          }
        </Loaded>
      </Paper>
      <Pagination
        hideWithOnePage
        total={query.data?.pages ?? 1}
        value={filter.page}
        onChange={(page) => narrow({ page })}
      />
      <Modal opened={assigning} onClose={assign.close} title="Assign annotators">
        <AssignForm
          project={project}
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
          {project.stages.length > 1 && <Table.Th>Stage</Table.Th>}
          {project.statuses && <Table.Th>Status</Table.Th>}
          <Table.Th>{project.statuses ? "Annotators" : "Your work"}</Table.Th>
          <Table.Th aria-label="Actions" />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <DocumentRow
            key={row.id}
            row={row}
            project={project}
            selected={selected.includes(row.id)}
            onSelect={(on) => tick([row.id], on)}
          />
        ))}
      </Table.Tbody>
    </Table>
  );
}
