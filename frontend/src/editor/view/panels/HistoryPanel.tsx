import { Button, Group, Stack, Text, UnstyledButton } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery, useMutation } from "@tanstack/react-query";

import { api, send } from "../../../api/client";
import { ALWAYS_FRESH, fetchAnnotations } from "../../../api/queries";
import { confirm } from "../../../components/confirm";
import { Empty, Loaded } from "../../../components/States";
import { count, when } from "../../../format";
import { changesToRestore, restore } from "../../state/actions";
import { annotationsOf } from "../../state/annotations";
import type { Editor } from "../../state/editor";
import { KeyButton } from "../KeyButton";
import { useEditorState } from "../useEditor";

const ORIGINS = {
  editor: "",
  import: "by upload",
  adjudication: "by adjudication",
  gold: "from the gold of earlier stages",
  start: "from the starting point",
  schema: "by a change of the schema",
};

export function HistoryPanel({ editor }: { editor: Editor }) {
  const { id, may_edit: mayEdit } = editor.work;
  const latest = useEditorState(editor, ({ revision }) => revision);
  const query = useInfiniteQuery({
    queryKey: ["history", id, latest],
    queryFn: ({ pageParam: before }) =>
      send(api.GET("/api/work/{id}/history/", { params: { path: { id }, query: { before } } })),
    initialPageParam: latest + 1,
    getNextPageParam: ({ results }) => ((results.at(-1)?.revision ?? 0) > 1 ? results.at(-1)!.revision : null),
    select: ({ pages }) => pages.flatMap(({ results }) => results),
    placeholderData: keepPreviousData,
    ...ALWAYS_FRESH,
  });
  const { mutate: askToRestore } = useMutation({
    mutationFn: (revision: number) => fetchAnnotations(id, revision),
    meta: { keepsCache: true },
    onSuccess(stored) {
      const earlier = annotationsOf(stored);
      const changes = changesToRestore(editor, earlier);
      const [back, gone] = [changes.filter(({ before }) => !before), changes.filter(({ after }) => !after)];
      const changed = changes.length - back.length - gone.length;
      confirm(
        stored.revision ? `Restore the state after edit ${count(stored.revision)}?` : "Restore the empty document?",
        `Of the spans and links, this brings back ${count(back.length)}, removes ${count(gone.length)} and changes ${count(changed)}. The history is kept, and you can undo it.`,
        "Restore",
        () => restore(editor, earlier),
      );
    },
  });

  return (
    <Loaded query={query}>
      {(steps) =>
        steps.length ? (
          <Stack p="sm" gap={6}>
            <div role="list" aria-label="Edits">
              {steps.map(({ revision, author, origin, created_at, lines, position }) => (
                <div key={revision} className="list-row" role="listitem">
                  <Group wrap="nowrap" gap="xs">
                    <UnstyledButton flex={1} fz="sm" onClick={() => position !== null && editor.view.reveal(position)}>
                      {lines.map((line, index) => (
                        <div key={index}>{line}</div>
                      ))}
                      <Text size="xs" c="dimmed">
                        {count(revision)} · {[author, ORIGINS[origin]].filter(Boolean).join(" ")} · {when(created_at)}
                      </Text>
                    </UnstyledButton>
                    {mayEdit && revision < latest && (
                      <KeyButton onClick={() => askToRestore(revision)}>Restore</KeyButton>
                    )}
                  </Group>
                </div>
              ))}
            </div>
            {query.hasNextPage ? (
              <Button variant="default" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                Show earlier edits
              </Button>
            ) : (
              mayEdit && (
                <Button variant="subtle" size="xs" onClick={() => askToRestore(0)}>
                  Restore the empty document
                </Button>
              )
            )}
          </Stack>
        ) : (
          <Empty icon={IconHistory} title="No edits yet">
            Each saved edit is listed here, with who made it and when.
          </Empty>
        )
      }
    </Loaded>
  );
}
