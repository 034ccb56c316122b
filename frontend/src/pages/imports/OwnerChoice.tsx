import { NativeSelect, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";

import type { Project, Schemas } from "../../api/types";
import { plural } from "../../format";
import { stageChoices } from "../stages";
import { idOrWord, type ImportChoices } from "./choices";

const OWNERS = [
  { value: "gold", label: "Gold" },
  { value: "start", label: "Everyone’s starting point" },
  { value: "text", label: "Nothing: keep only the text" },
];

interface Props {
  project: Project;
  preview: Schemas["Preview"];
  members: Schemas["Member"][];
  choices: ImportChoices;
  choose: (changed: Partial<ImportChoices>) => void;
}

export function OwnerChoice({ project, preview: { archive, folders }, members, choices, choose }: Props) {
  const byFolder = choices.owner === "folders";
  const people = members.map(({ user, username }) => ({
    value: String(user),
    label: archive ? username : `Submitted work of ${username}`,
  }));
  const newcomer = { value: "new", label: archive ? "A new account" : "Work of a new account" };
  const hasGold = (byFolder ? Object.values(choices.people) : [choices.owner]).includes("gold");
  return (
    <Paper p="md">
      <Stack gap="sm">
        <Title order={3}>{archive ? "Who is who here" : "Whose annotations these are"}</Title>
        {!archive && (
          <SimpleGrid cols={{ sm: 2 }}>
            <NativeSelect
              label="Annotations in these files become"
              description="Nothing that the project already holds is replaced."
              value={choices.owner}
              onChange={({ target }) => choose({ owner: idOrWord(target.value) })}
              data={[
                ...OWNERS,
                ...(Object.keys(folders).length ? [{ value: "folders", label: "Someone else’s in each folder" }] : []),
                ...people,
              ]}
            />
            {hasGold && project.stages.length > 1 && (
              <NativeSelect
                label="The gold is finished up to"
                description="Annotators take over at the stage after it."
                value={(choices.stages ?? project.stages.length) - 1}
                onChange={({ target }) => choose({ stages: Number(target.value) + 1 })}
                data={stageChoices(project)}
              />
            )}
          </SimpleGrid>
        )}
        {(archive || byFolder) && (
          <>
            <SimpleGrid cols={{ sm: 2, md: 4 }}>
              {Object.entries(choices.people).map(([name, whose]) => (
                <NativeSelect
                  key={name}
                  label={name}
                  description={archive ? (archive.people[name] ?? "has left") : plural(folders[name]!, "document")}
                  value={whose}
                  onChange={({ target }) => choose({ people: { ...choices.people, [name]: idOrWord(target.value) } })}
                  data={[newcomer, ...people, ...(archive ? [] : OWNERS)]}
                />
              ))}
            </SimpleGrid>
            <Text size="sm" c="dimmed">
              Nobody can sign in to a new account until you send its invitation from the People page.
            </Text>
          </>
        )}
      </Stack>
    </Paper>
  );
}
