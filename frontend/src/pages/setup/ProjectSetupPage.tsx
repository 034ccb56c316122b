import { Stack } from "@mantine/core";
import { useParams } from "react-router";

import { useCurrentProject } from "../../components/params";
import { PartsNav } from "../../components/PartsNav";
import { ActionLog } from "../oversight/ActionLog";
import { QualificationSetup } from "./QualificationSetup";
import { SchemaSetup } from "./SchemaSetup";
import { StagesSetup } from "./StagesSetup";
import { SuggestersSetup } from "./SuggestersSetup";

const PARTS = [
  { path: "stages", label: "Stages", Part: StagesSetup },
  { path: "schema", label: "Schema", Part: SchemaSetup },
  { path: "qualification", label: "Qualification", Part: QualificationSetup },
  { path: "suggestions", label: "Suggestions", Part: SuggestersSetup },
  { path: "log", label: "Log", Part: ActionLog },
];

export function ProjectSetupPage() {
  const [project, { part }] = [useCurrentProject(), useParams()];
  const current = PARTS.find(({ path }) => path === part) ?? PARTS[0]!;
  return (
    <Stack>
      <PartsNav label="Setup" base={`/projects/${project.id}/setup`} parts={PARTS} current={current.path} />
      <current.Part project={project} />
    </Stack>
  );
}
