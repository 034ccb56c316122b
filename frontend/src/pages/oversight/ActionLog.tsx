import { Badge, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, send } from "../../api/client";
import { pageAt } from "../../api/paging";
import type { Project } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { Listing } from "../../components/Listing";
import { capitalise, when } from "../../format";

/** A project's, or with none the server's. */
export function ActionLog({ project }: { project?: Project }) {
  const paging = useState(1);
  const query = { page: paging[0], page_size: 25 };
  const actions = useQuery({
    queryKey: ["log", project?.id, query],
    queryFn: () =>
      send(
        project
          ? api.GET("/api/projects/{id}/log/", pageAt(project.id, query))
          : api.GET("/api/log/", { params: { query } }),
      ),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <SectionHeading
        title="Log"
        about={
          project
            ? "What admins changed or downloaded here. Edits are in each document's history."
            : "Changes to accounts, new projects, and backups. Each project has a log of its own."
        }
      />
      <Listing
        query={actions}
        paging={paging}
        empty="Nothing has been logged yet."
        head={["When", "Who", "Action", "Details"]}
        row={({ created_at, actor, through, action, details }) => [
          when(created_at),
          <>
            {actor} {through !== "page" && <Badge color="gray">{capitalise(through)}</Badge>}
          </>,
          capitalise(action.replaceAll("_", " ")),
          <Text size="sm" c="dimmed" maw={460} style={{ overflowWrap: "anywhere" }}>
            {details}
          </Text>,
        ]}
      />
    </>
  );
}
