import { Box, Container, Group, Tabs, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import {
  IconActivity,
  IconBook,
  IconBulb,
  IconChartLine,
  IconDatabase,
  IconFiles,
  IconListCheck,
  IconScale,
  IconSettings,
  IconUsers,
} from "@tabler/icons-react";
import { Link, Outlet, useLocation } from "react-router";

import { SampleBadge } from "../components/Headings";
import { useIdParam } from "../components/params";
import { Loaded } from "../components/States";
import { useFreshProject } from "./useFreshProject";

const [EVERYONE, REVIEWERS, ADMINS] = [["annotator", "adjudicator", "admin"], ["adjudicator", "admin"], ["admin"]];

const TABS = [
  { path: "", label: "Documents", icon: IconFiles, roles: EVERYONE },
  { path: "progress", label: "Progress", icon: IconActivity, roles: ADMINS },
  { path: "agreement", label: "Agreement", icon: IconScale, roles: REVIEWERS },
  { path: "datasets", label: "Datasets", icon: IconDatabase, roles: ADMINS },
  { path: "checks", label: "Checks", icon: IconListCheck, roles: REVIEWERS },
  { path: "knowledge", label: "Knowledge", icon: IconBulb, roles: ADMINS },
  { path: "runs", label: "Training", icon: IconChartLine, roles: ADMINS },
  { path: "guidelines", label: "Guidelines", icon: IconBook, roles: EVERYONE },
  { path: "people", label: "People", icon: IconUsers, roles: ADMINS },
  { path: "setup", label: "Setup", icon: IconSettings, roles: ADMINS },
];

export function ProjectLayout() {
  const query = useFreshProject(useIdParam("project"));
  const part = useLocation().pathname.split("/")[3];
  const path = TABS.find((tab) => tab.path === part)?.path ?? "";
  useDocumentTitle(`${query.data?.name ?? "Project"} · DocSEP`);
  return (
    <Loaded query={query}>
      {(project) => (
        <>
          <Box bg="var(--paper)" pt="lg" style={{ boxShadow: "inset 0 -1px var(--rule)" }}>
            <Container size="lg">
              <Group gap="sm">
                <Title>{project.name}</Title>
                {project.is_sample && <SampleBadge />}
              </Group>
              <Text c="dimmed" size="sm">
                {project.description}
              </Text>
              <Tabs value={`/${path}`} mt="sm">
                <Tabs.List style={{ "--tab-border-color": "transparent" }}>
                  {TABS.filter((tab) => tab.roles.includes(project.role)).map((tab) => (
                    <Tabs.Tab
                      key={tab.path}
                      px="sm"
                      value={`/${tab.path}`}
                      leftSection={<tab.icon size={16} />}
                      renderRoot={(props) => (
                        <Link {...props} tabIndex={0} to={`/projects/${project.id}/${tab.path}`} />
                      )}
                    >
                      {tab.label}
                    </Tabs.Tab>
                  ))}
                </Tabs.List>
              </Tabs>
            </Container>
          </Box>
          <Container size="lg" py="lg">
            <Outlet key={project.id} context={project} />
          </Container>
        </>
      )}
    </Loaded>
  );
}
