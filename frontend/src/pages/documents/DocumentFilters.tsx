import { Group, NativeSelect, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";

import type { DocumentFilter } from "../../api/queries";
import type { Project } from "../../api/types";
import { count } from "../../format";
import { stageChoices, STATUS_ORDER, STATUSES } from "../stages";

const PLACES = [
  { value: "name", label: "in names", hint: "Find by name" },
  { value: "text", label: "in texts", hint: "Find a phrase" },
  { value: "spans", label: "in spans", hint: "A marked word, or a type" },
  { value: "links", label: "in links", hint: "A link’s type" },
];

export const readStatus = (name: string | null) => STATUS_ORDER.find((status) => status === name);
export const readNumber = (number: string | null) => (number ? Number(number) : undefined);

interface Props {
  project: Project;
  people: Record<string, string>;
  filter: DocumentFilter;
  narrow: (changed: Partial<DocumentFilter>) => void;
}

export function DocumentFilters({ project, people, filter, narrow }: Props) {
  const { statuses } = project;
  return (
    <Group gap="xs" role="search">
      <TextInput
        aria-label="Find a document"
        placeholder={PLACES.find(({ value }) => value === (filter.within ?? "name"))!.hint}
        leftSection={<IconSearch size={16} />}
        flex={1}
        miw={200}
        maxLength={200}
        value={filter.search}
        onChange={(event) => narrow({ search: event.currentTarget.value })}
      />
      <NativeSelect
        aria-label="Where to search"
        value={filter.within ?? "name"}
        onChange={({ target }) => narrow({ within: target.value as DocumentFilter["within"] })}
        data={PLACES.map(({ value, label }) => ({ value, label }))}
      />
      {project.stages.length > 1 && (
        <NativeSelect
          aria-label="Stage"
          value={filter.stage ?? ""}
          onChange={({ target }) => narrow({ stage: readNumber(target.value) })}
          data={[{ value: "", label: "Any stage" }, ...stageChoices(project)]}
        />
      )}
      {statuses && (
        <>
          <NativeSelect
            aria-label="Status"
            value={filter.status ?? ""}
            onChange={({ target }) => narrow({ status: readStatus(target.value) })}
            data={[
              { value: "", label: "Any status" },
              ...STATUS_ORDER.map((status) => ({
                value: status,
                label: `${STATUSES[status].label} (${count(statuses[status] ?? 0)})`,
              })),
            ]}
          />
          <NativeSelect
            aria-label="Annotator"
            maw={170}
            value={filter.person ?? ""}
            onChange={({ target }) => narrow({ person: readNumber(target.value) })}
            data={[
              { value: "", label: "Anyone" },
              ...Object.entries(people)
                .map(([value, label]) => ({ value, label }))
                .sort((a, b) => a.label.localeCompare(b.label)),
            ]}
          />
        </>
      )}
      <NativeSelect
        aria-label="State of the work"
        value={filter.work ?? ""}
        onChange={({ target }) => narrow({ work: (target.value || undefined) as DocumentFilter["work"] })}
        data={[
          { value: "", label: "Any work" },
          { value: "open", label: "Work to do" },
          { value: "submitted", label: "Submitted work" },
        ]}
      />
    </Group>
  );
}
