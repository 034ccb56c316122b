import {
  Badge,
  Button,
  Container,
  Group,
  Modal,
  Paper,
  Progress,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
  Title,
} from "@mantine/core";
import { useDisclosure, useDocumentTitle, useInputState } from "@mantine/hooks";
import { IconFolders, IconPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";

import { api, send } from "../api/client";
import { useProjects, useSession } from "../api/queries";
import type { Project } from "../api/types";
import { Form, IN_FORM } from "../components/Form";
import { SampleBadge } from "../components/Headings";
import { Empty, Loaded } from "../components/States";
import { capitalise, count, plural } from "../format";
import { STAGE_ORDER, STAGES } from "./stages";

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
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {projects.map((project) => (
                <ProjectCard key={project.id} project={project} />
              ))}
            </SimpleGrid>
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
      <Modal opened={creating} onClose={dialog.close} title="New project">
        <NewProjectForm />
      </Modal>
    </Container>
  );
}

function ProjectCard({ project }: { project: Project }) {
  const sizes = STAGE_ORDER.map((stage) => ({ ...STAGES[stage], size: project.stages?.[stage] ?? 0 })).reverse();
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  return (
    <Paper component={Link} to={`/projects/${project.id}`} p="lg" shadow="xs" c="inherit" td="none">
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap">
          <Title order={2} lineClamp={1}>
            {project.name}
          </Title>
          <Badge color="gray" flex="none">
            {capitalise(project.role)}
          </Badge>
        </Group>
        {project.is_sample && <SampleBadge />}
        <Text size="sm" c="dimmed" lineClamp={2}>
          {project.description}
        </Text>
        {total > 0 && (
          <Progress.Root aria-hidden>
            {sizes.map(({ label, colour, size }) => (
              <Progress.Section key={label} value={(100 * size) / total} color={`${colour}.5`} />
            ))}
          </Progress.Root>
        )}
        {project.stages && (
          <Text size="sm">
            {sizes
              .filter(({ size }) => size)
              .map(({ label, size }) => `${count(size)} ${label.toLowerCase()}`)
              .join(" · ") || "No documents yet"}
          </Text>
        )}
        {(project.my_open > 0 || !project.stages) && (
          <Text size="sm" fw={600} c="indigo">
            {project.my_open ? `${plural(project.my_open, "document")} for you to annotate` : "Nothing waits for you"}
          </Text>
        )}
      </Stack>
    </Paper>
  );
}

function NewProjectForm() {
  const navigate = useNavigate();
  const [name, setName] = useInputState("");
  const [description, setDescription] = useInputState("");
  const create = useMutation({
    mutationFn: () => send(api.POST("/api/projects/", { body: { name, description } })),
    meta: IN_FORM,
    onSuccess: (project) => navigate(`/projects/${project.id}`),
  });
  return (
    <Form mutation={create} submit="Create project">
      <TextInput label="Name" data-autofocus required maxLength={200} value={name} onChange={setName} />
      <Textarea label="Description" maxLength={2000} value={description} onChange={setDescription} />
    </Form>
  );
}
