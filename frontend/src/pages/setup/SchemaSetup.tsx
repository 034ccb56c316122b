import { NativeSelect, Table, TagsInput, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { ALWAYS_FRESH } from "../../api/queries";
import type { LinkType, Meaning, Project, Schemas, SpanType } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { Loaded } from "../../components/States";
import { useConfirmed } from "../../components/useConfirmed";
import { SaveButtons } from "./SaveButtons";
import { changeOf, draftOf } from "./schemaDraft";
import { KINDS, MEANING_CHOICES } from "../meanings";
import { TypeTable } from "./TypeTable";

const BLANK = { key: "", colour: "#1098ad", attributes: [] };

export function SchemaSetup({ project }: { project: Project }) {
  const query = useQuery({
    queryKey: ["types", project.id],
    queryFn: () => send(api.GET("/api/projects/{id}/types/", at(project.id))),
    ...ALWAYS_FRESH,
  });
  return (
    <Loaded query={query}>
      {(inUse) => <SchemaEditor key={JSON.stringify(inUse.types)} project={project.id} inUse={inUse} />}
    </Loaded>
  );
}

function SchemaEditor({ project, inUse }: { project: number; inUse: Schemas["SchemaInUse"] }) {
  const before = inUse.types;
  const [draft, setDraft] = useState(() => draftOf(before));
  const change = changeOf(draft);
  const save = useConfirmed({
    title: "This touches existing annotations",
    action: "Save",
    request: (accepted) =>
      send(api.PUT("/api/projects/{id}/types/", { ...at(project), body: { before, ...change, accepted } })),
    onDone() {
      setDraft(draftOf(change.after));
      notifications.show({ color: "teal", message: "The schema is saved." });
    },
  });
  const taken = [...draft.spans, ...draft.links].map(({ type }) => type.key);
  const keys = inUse.free_keys.filter((key) => !taken.includes(key));
  return (
    <>
      <SectionHeading
        title="Schema"
        about="Before you save, you are told what the change does to existing annotations. None is ever removed."
      >
        <SaveButtons
          changed={!equal(change, changeOf(draftOf(before)))}
          isPending={save.isPending}
          onSave={() => save.start()}
          onDiscard={() => setDraft(draftOf(before))}
        />
      </SectionHeading>
      <TypeTable<SpanType>
        noun="span"
        heads={["Counts as", "Roles of its arguments"]}
        entries={draft.spans}
        freeKeys={keys}
        used={inUse.spans.map(({ name, kind, count }) => ({ count, type: { ...BLANK, name, kind, roles: [] } }))}
        blank={{ ...BLANK, name: "", kind: "event", roles: [] }}
        rename={(name) => ({ name })}
        onChange={(spans) => setDraft({ ...draft, spans })}
        cells={(type, set) => (
          <>
            <Table.Td w={150}>
              <NativeSelect
                size="xs"
                aria-label="Counts as"
                value={type.kind}
                data={Object.entries(KINDS).map(([value, label]) => ({ value, label }))}
                onChange={({ target }) => set({ kind: target.value as SpanType["kind"] })}
              />
            </Table.Td>
            <Table.Td>
              {type.kind === "event" && (
                <TagsInput size="xs" aria-label="Roles" value={type.roles} onChange={(roles) => set({ roles })} />
              )}
            </Table.Td>
          </>
        )}
      />
      <TypeTable<LinkType>
        noun="link"
        heads={["Meaning of “a → b”", "Hint: the selected span…"]}
        entries={draft.links}
        freeKeys={keys}
        used={inUse.links.map(({ label, meaning, count }) => ({ count, type: { ...BLANK, label, meaning, hint: "" } }))}
        blank={{ ...BLANK, label: "", meaning: "none", hint: "" }}
        rename={(label) => ({ label })}
        onChange={(links) => setDraft({ ...draft, links })}
        cells={(type, set) => (
          <>
            <Table.Td w={250}>
              <NativeSelect
                size="xs"
                aria-label="Meaning"
                value={type.meaning}
                data={MEANING_CHOICES}
                onChange={({ target }) => set({ meaning: target.value as Meaning })}
              />
            </Table.Td>
            <Table.Td>
              <TextInput
                size="xs"
                aria-label="Hint"
                maxLength={300}
                value={type.hint}
                onChange={({ target }) => set({ hint: target.value })}
              />
            </Table.Td>
          </>
        )}
      />
    </>
  );
}
