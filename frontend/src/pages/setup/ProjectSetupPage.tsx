import { Button, Group, Stack } from "@mantine/core";
import { Link, useParams } from "react-router";

import { useCurrentProject } from "../../components/params";
import { QualificationSetup } from "./QualificationSetup";
import { SchemaSetup } from "./SchemaSetup";
import { StagesSetup } from "./StagesSetup";

const PARTS = [
  { path: "stages", label: "Stages", Part: StagesSetup },
  { path: "schema", label: "Schema", Part: SchemaSetup },
  { path: "qualification", label: "Qualification", Part: QualificationSetup },
];

export function ProjectSetupPage() {
  const [project, { part }] = [useCurrentProject(), useParams()];
  const current = PARTS.find(({ path }) => path === part) ?? PARTS[0]!;
  return (
    <Stack>
      <Group component="nav" aria-label="Setup" gap={6}>
        {PARTS.map(({ path, label }) => (
          <Button
            key={path}
            component={Link}
            to={`/projects/${project.id}/setup/${path}`}
            size="xs"
            radius="xl"
            variant={path === current.path ? "filled" : "default"}
            aria-current={path === current.path}
          >
            {label}
          </Button>
        ))}
      </Group>
      <current.Part project={project} />
    </Stack>
  );
}
