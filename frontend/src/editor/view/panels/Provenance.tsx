import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";

import { api, at, send } from "../../../api/client";
import { ALWAYS_FRESH } from "../../../api/queries";
import type { Link, Schemas, Span } from "../../../api/types";
import { listed } from "../../../format";
import type { Editor } from "../../state/editor";
import { wasSuggested } from "../../state/suggestions";

function inWords({ how, annotators, by }: Schemas["Source"]): string {
  const who = listed(annotators);
  return {
    agreed: annotators.length > 1 ? `Agreed by ${who}.` : `From ${who}, the only annotator.`,
    majority: `From the majority: ${who}.`,
    accepted: who ? `From ${who}, accepted by ${by}.` : `Accepted by ${by}.`,
    written: `Written by ${by} in adjudication.`,
    edited: `Edited in gold by ${by}.`,
    uploaded: `Uploaded by ${by}.`,
  }[how];
}

/** Where an item of gold came from. Read once for each visit, so that editing never waits for it. */
export function Provenance({ editor: { work }, item }: { editor: Editor; item: Span | Link }) {
  const { data } = useQuery({
    queryKey: ["sources", work.id, work.revision],
    queryFn: () => send(api.GET("/api/work/{id}/sources/", at(work.id))),
    enabled: work.status === "gold",
    ...ALWAYS_FRESH,
    staleTime: Infinity,
    gcTime: 600_000,
  });
  if (!data) {
    return (
      wasSuggested(item) && (
        <Text size="xs" c="dimmed">
          Accepted from a model's suggestion.
        </Text>
      )
    );
  }
  const part = "label" in item ? "links" : "spans";
  const isAsOpened = equal(
    item,
    work[part].find(({ id }) => id === item.id),
  );
  const source = data[part][item.id];
  return (
    <Text size="xs" c="dimmed">
      {source && isAsOpened ? inWords(source) : "Edited in gold just now."}
      {source?.suggested && " It began as a model's suggestion."}
    </Text>
  );
}
