import { Button, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { useImport, useMembers } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Figure, SectionHeading } from "../../components/Headings";
import { useCurrentProject, useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { count } from "../../format";
import { Confirmation } from "./Confirmation";
import { Findings } from "./Findings";
import { ImportCard } from "./RecentImports";

export function ImportPage() {
  const [project, id, navigate] = [useCurrentProject(), useIdParam(), useNavigate()];
  const members = useMembers(project.id);
  const documents = `/projects/${project.id}/`;
  const discard = useMutation({
    mutationFn: () => send(api.DELETE("/api/imports/{id}/", at(id))),
    onSuccess: () => navigate(documents),
    meta: { keepsCache: true },
  });
  return (
    <Loaded query={useImport(id)}>
      {(upload) => {
        const { preview, is_confirmed: isConfirmed } = upload;
        return (
          <Stack>
            <SectionHeading
              title={`${isConfirmed ? "Import" : "Preview"} of ${upload.source}`}
              about={!isConfirmed && "Nothing reaches the project until you press Import."}
            >
              <Button component={Link} to={documents} variant="default">
                All documents
              </Button>
              {!isConfirmed && upload.job.status !== "running" && (
                <Button variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
                  Discard
                </Button>
              )}
            </SectionHeading>
            {(isConfirmed || !preview) && <ImportCard upload={upload} />}
            {preview && <WhatWasRead preview={preview} />}
            {preview && !isConfirmed && (
              <Loaded query={members}>
                {(members) => (
                  <Confirmation {...{ project, upload, preview, members }} onDone={() => navigate(documents)} />
                )}
              </Loaded>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}

function WhatWasRead({ preview }: { preview: Schemas["Preview"] }) {
  const lists = [
    ["Problems", "These parts are left out. The rest can be imported.", preview.problems, preview.problem_count],
    ["Repairs and notes", "How the files were read.", preview.notices, preview.notice_count],
  ] as const;
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 4 }}>
        <Figure label="Documents" value={count(preview.documents)} />
        <Figure label="Spans" value={count(preview.spans)} />
        <Figure label="Links" value={count(preview.links)} />
        <Figure label="Problems" value={count(preview.problem_count)} />
      </SimpleGrid>
      {lists.map(
        ([title, about, findings, total]) =>
          total > 0 && (
            <Paper key={title} p="md" component="section" aria-label={title}>
              <Title order={3} c={title === "Problems" ? "var(--danger)" : undefined}>
                {title}
              </Title>
              <Text size="sm" c="dimmed" mb="xs">
                {about}
              </Text>
              <Findings findings={findings} total={total} />
            </Paper>
          ),
      )}
    </>
  );
}
