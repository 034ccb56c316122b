import { Anchor, Badge, Button, Container, Group, Modal, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useDisclosure, useDocumentTitle } from "@mantine/hooks";
import { IconFolders, IconPlus } from "@tabler/icons-react";
import { Link } from "react-router";

import { useProjects, useSession } from "../../api/queries";
import type { Project } from "../../api/types";
import { SampleBadge } from "../../components/Headings";
import { Empty, Loaded } from "../../components/States";
import { capitalise } from "../../format";
import { StatusBar } from "../StatusBar";
import { NewProjectForm } from "./NewProjectForm";
import { Tasks } from "./Tasks";

export function ProjectsPage() {
  useDocumentTitle("Projects · DocSEP");
  const mayCreate = useSession().data?.may_create_projects;
  const [creating, dialog] = useDisclosure();
  return (
    <Container size="lg" py="xl">
      <Group justify="space-between" mb="lg">
        <Title>Projects</Title>
        {mayCreate && (
          <Button leftSection={<IconPlus size={16} />} onClick={dialog.open}>
            New project
          </Button>
        )}
      </Group>
      <Loaded query={useProjects()}>
        {(projects) =>
          projects.length ? (
            <Stack>
              {projects.map((project) => (
                <ProjectCard key={project.id} project={project} />
              ))}
            </Stack>
          ) : (
            <Paper>
              <Empty icon={IconFolders} title="No projects yet">
                {mayCreate
                  ? "A project holds documents, the people who annotate them, and the datasets built from their work."
                  : "Projects appear here when an admin adds you to them."}
              </Empty>
            </Paper>
          )
        }
      </Loaded>
      <Modal opened={creating} onClose={dialog.close} title="New project" size="lg">
        <NewProjectForm />
      </Modal>
    </Container>
  );
}

function ProjectCard({ project }: { project: Project }) {
  return (
    <Paper p="lg" shadow="xs" role="group" aria-label={project.name}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
        <Stack gap="xs">
          <Title order={2} lineClamp={1}>
            <Anchor component={Link} to={`/projects/${project.id}`} inherit>
              {project.name}
            </Anchor>
          </Title>
          <Group gap="xs">
            <Badge color="gray">{capitalise(project.role)}</Badge>
            {project.is_sample && <SampleBadge />}
          </Group>
          <Text size="sm" c="dimmed" lineClamp={2}>
            {project.description}
          </Text>
          {project.statuses && <StatusBar counts={project.statuses} />}
        </Stack>
        <Stack gap="xs">
          <Text size="xs" c="dimmed" fw={600}>
            Next for you
          </Text>
          <Tasks project={project.id} />
        </Stack>
      </SimpleGrid>
    </Paper>
  );
}
