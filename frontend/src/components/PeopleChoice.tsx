import { Checkbox, Stack } from "@mantine/core";

import type { Schemas } from "../api/types";

interface Props {
  label: string;
  description?: string;
  members: Schemas["Member"][];
  /** User ids. */
  value: number[];
  describe: (member: Schemas["Member"]) => string;
  onChange: (users: number[]) => void;
}

export function PeopleChoice({ members, value, describe, onChange, ...group }: Props) {
  return (
    <Checkbox.Group {...group} value={value.map(String)} onChange={(users) => onChange(users.map(Number))}>
      <Stack gap="xs" mt="xs">
        {members.map((member) => (
          <Checkbox
            key={member.user}
            value={String(member.user)}
            label={member.username}
            description={describe(member)}
          />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
