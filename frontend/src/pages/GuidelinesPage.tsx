import { Button, Paper, SimpleGrid, Stack, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useOutletContext } from "react-router";

import { api, at, send } from "../api/client";
import { useGuidelines } from "../api/queries";
import type { Project, Schemas } from "../api/types";
import { GuidelinesText } from "../components/GuidelinesText";
import { SectionHeading } from "../components/Headings";
import { Loaded } from "../components/States";
import { useLeavingWarning } from "../components/useLeavingWarning";

export function GuidelinesPage() {
  const project = useOutletContext<Project>();
  const query = useGuidelines(project.id);
  const [draft, setDraft] = useState<Schemas["GuidelinesChange"]>();
  const save = useMutation({
    mutationFn: () => send(api.PUT("/api/projects/{id}/guidelines/", { ...at(project.id), body: draft! })),
    onSuccess: () => setDraft(undefined),
  });
  useLeavingWarning(draft?.before !== draft?.after);
  return (
    <Loaded query={query}>
      {({ markdown }) => (
        <Stack>
          <SectionHeading title="Guidelines" about="Annotators can open these beside the text.">
            {draft ? (
              <>
                <Button variant="default" onClick={() => setDraft(undefined)}>
                  Discard changes
                </Button>
                <Button loading={save.isPending} onClick={() => save.mutate()}>
                  Save
                </Button>
              </>
            ) : (
              project.role === "admin" && (
                <Button onClick={() => setDraft({ before: markdown, after: markdown })}>Edit</Button>
              )
            )}
          </SectionHeading>
          <SimpleGrid cols={draft ? 2 : 1}>
            {draft && (
              <Textarea
                aria-label="Guidelines in Markdown"
                autosize
                autoFocus
                minRows={16}
                styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
                value={draft.after}
                onChange={({ target }) => setDraft({ ...draft, after: target.value })}
              />
            )}
            <Paper p="lg">
              <GuidelinesText markdown={draft?.after ?? markdown} />
            </Paper>
          </SimpleGrid>
        </Stack>
      )}
    </Loaded>
  );
}
