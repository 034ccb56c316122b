import {
  Badge,
  Button,
  Checkbox,
  CopyButton,
  Group,
  Modal,
  NativeSelect,
  Paper,
  Radio,
  Stack,
  Table,
  Text,
  TextInput,
} from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { modals } from "@mantine/modals";
import { IconUserPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../api/client";
import { useMembers } from "../api/queries";
import type { Schemas } from "../api/types";
import { confirm } from "../components/confirm";
import { Form, IN_FORM } from "../components/Form";
import { SectionHeading } from "../components/Headings";
import { useCurrentProject } from "../components/params";
import { Loaded } from "../components/States";

type Role = Schemas["Role"];

const ROLES = [
  { value: "annotator", label: "Annotator", description: "Annotates assigned documents, and sees nobody else's work." },
  { value: "adjudicator", label: "Adjudicator", description: "Also sees agreement, and settles differences." },
  { value: "admin", label: "Admin", description: "Also manages people, documents, datasets and training." },
];

export function PeoplePage() {
  const project = useCurrentProject();
  const [adding, dialog] = useDisclosure();
  return (
    <Stack>
      <SectionHeading title="People" about="Roles apply to this project only.">
        <Button leftSection={<IconUserPlus size={16} />} onClick={dialog.open}>
          Add person
        </Button>
      </SectionHeading>
      <Paper>
        <Loaded query={useMembers(project.id)}>
          {(members) => (
            <Table>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Username</Table.Th>
                  <Table.Th w={200}>Role</Table.Th>
                  <Table.Th>Documents submitted</Table.Th>
                  <Table.Th aria-label="Actions" />
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {members.map((member) => (
                  <MemberRow key={member.id} member={member} />
                ))}
              </Table.Tbody>
            </Table>
          )}
        </Loaded>
      </Paper>
      <Modal opened={adding} onClose={dialog.close} title="Add person">
        <NewMemberForm project={project.id} onDone={dialog.close} />
      </Modal>
    </Stack>
  );
}

function MemberRow({ member }: { member: Schemas["Member"] }) {
  const changeRole = useMutation({
    mutationFn: (role: Role) => send(api.PUT("/api/members/{id}/", { ...at(member.id), body: { role } })),
  });
  const remove = useMutation({ mutationFn: () => send(api.DELETE("/api/members/{id}/", at(member.id))) });
  const renew = useMutation({
    mutationFn: () => send(api.POST("/api/members/{id}/invitation/", at(member.id))),
    onSuccess: ({ token }) => showInvitation(member.username, token),
  });
  const askToRemove = () =>
    confirm(`Remove ${member.username}?`, "They lose access to this project. Their work stays.", "Remove", () =>
      remove.mutate(),
    );
  return (
    <Table.Tr>
      <Table.Td fw={600}>
        {member.username} {member.invited && <Badge color="orange">Invited</Badge>}
      </Table.Td>
      <Table.Td>
        <NativeSelect
          aria-label={`Role of ${member.username}`}
          size="xs"
          data={ROLES.map(({ value, label }) => ({ value, label }))}
          value={member.role}
          onChange={(event) => changeRole.mutate(event.currentTarget.value as Role)}
        />
      </Table.Td>
      <Table.Td>{member.assigned ? `${member.submitted} of ${member.assigned}` : "None assigned"}</Table.Td>
      <Table.Td>
        <Group justify="end" gap="xs">
          {member.invited && (
            <Button size="xs" variant="default" onClick={() => renew.mutate()}>
              New link
            </Button>
          )}
          <Button size="xs" variant="subtle" color="red" onClick={askToRemove}>
            Remove
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function NewMemberForm({ project, onDone }: { project: number; onDone: () => void }) {
  const [username, setUsername] = useInputState("");
  const [existing, setExisting] = useInputState(false);
  const [role, setRole] = useState<Role>("annotator");
  const add = useMutation({
    mutationFn: () =>
      send(api.POST("/api/projects/{id}/members/", { ...at(project), body: { username, role, existing } })),
    meta: IN_FORM,
    onSuccess({ token }) {
      onDone();
      showInvitation(username, token);
    },
  });
  return (
    <Form mutation={add} submit={existing ? "Add to project" : "Create invitation"}>
      <TextInput label="Username" data-autofocus required value={username} onChange={setUsername} />
      <Checkbox label="They already have this account" checked={existing} onChange={setExisting} />
      <Radio.Group label="Role" value={role} onChange={(value) => setRole(value as Role)}>
        <Stack gap="xs" mt="xs">
          {ROLES.map((choice) => (
            <Radio key={choice.value} {...choice} />
          ))}
        </Stack>
      </Radio.Group>
    </Form>
  );
}

function showInvitation(username: string, token: string | null) {
  if (token === null) return;
  const link = `${location.origin}/invitation#${token}`;
  modals.open({
    title: `Invitation for ${username}`,
    size: "lg",
    children: (
      <Stack>
        <Text size="sm">
          Send this link to them, with their username. It lets them choose a password, works once, and expires in seven
          days.
        </Text>
        <TextInput aria-label="Invitation link" readOnly value={link} onFocus={(event) => event.target.select()} />
        <Group justify="end">
          <CopyButton value={link}>
            {({ copied, copy }) => <Button onClick={copy}>{copied ? "Copied" : "Copy link"}</Button>}
          </CopyButton>
          <Button variant="default" onClick={() => modals.closeAll()}>
            Done
          </Button>
        </Group>
      </Stack>
    ),
  });
}
