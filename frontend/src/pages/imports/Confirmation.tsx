import { Alert, Button, Group, Text } from "@mantine/core";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useStaged } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { Loaded } from "../../components/States";
import { useConfirmed } from "../../components/useConfirmed";
import { count, plural } from "../../format";
import { type ImportChoices, usualChoices } from "./choices";
import { OwnerChoice } from "./OwnerChoice";
import { StagedTable } from "./StagedTable";
import { TypeChoices } from "./TypeChoices";

interface Props {
  project: Project;
  upload: Schemas["ImportDetail"];
  preview: Schemas["Preview"];
  members: Schemas["Member"][];
  onDone: () => unknown;
}

export function Confirmation({ project, upload, preview, members, onDone }: Props) {
  const [choices, setChoices] = useState(() => usualChoices(preview, members));
  const choose = (changed: Partial<ImportChoices>) => setChoices({ ...choices, ...changed });
  const [page, setPage] = useState(1);
  const staged = useStaged(upload.id, page, choices.owner === "folders");
  const { new: fresh = 0, known = 0, clash = 0 } = staged.data?.fates ?? {};
  const confirming = useConfirmed({
    title: "This changes the project’s schema",
    action: "Import",
    request: (accepted) => send(api.POST("/api/imports/{id}/", { ...at(upload.id), body: { ...choices, accepted } })),
    onDone,
  });
  const isInTheWay = !!preview.archive && Object.values(project.statuses ?? {}).some(Boolean);

  return (
    <>
      {preview.archive && (
        <Alert color={isInTheWay ? "red" : undefined} title={`The archive of the project “${preview.archive.name}”`}>
          {isInTheWay
            ? "It needs an empty project. Make a new one, and upload it there."
            : "Its schema, stages and guidelines replace this project’s. Everyone’s work and every decision come with it."}
        </Alert>
      )}
      {(preview.archive || preview.spans > 0) && <OwnerChoice {...{ project, preview, members, choices, choose }} />}
      {choices.owner !== "text" && <TypeChoices {...{ upload, preview, choices, choose }} />}
      <Loaded query={staged}>
        {(rows) => <StagedTable staged={rows} page={page} onPage={setPage} hasTexts={!preview.archive} />}
      </Loaded>
      <Group justify="end" className="pinned" bottom={0}>
        <Text size="sm" role="status">
          {plural(fresh, "new document")}
          {known > 0 && `, ${count(known)} already here`}
          {clash > 0 && `, ${count(clash)} with a name that is taken`}
        </Text>
        <Button
          loading={confirming.isPending}
          disabled={isInTheWay || !(fresh || known || preview.archive)}
          onClick={() => confirming.start()}
        >
          Import
        </Button>
      </Group>
    </>
  );
}
