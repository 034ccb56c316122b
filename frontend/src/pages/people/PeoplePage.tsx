import { Badge, Button, Checkbox, Group, Modal, NativeSelect, Paper, Stack, Table, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { IconUserPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useMembers } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Choices } from "../../components/Choices";
import { confirm } from "../../components/confirm";
import { Form, IN_FORM } from "../../components/Form";
import { SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Loaded } from "../../components/States";
import { JoinLinks } from "./JoinLinks";
import { ROLES } from "./roles";
import { showLink } from "../../components/showSecret";

type Role = Schemas["Role"];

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
      <JoinLinks project={project.id} />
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
    confirm(
      `Remove ${member.username}?`,
      "They lose access to this project. What they submitted stays and still counts; their other documents are freed for others.",
      "Remove",
      () => remove.mutate(),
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
      <Choices label="Role" value={role} choices={ROLES} onChange={setRole} />
    </Form>
  );
}

function showInvitation(username: string, token: string | null) {
  const about =
    "Send this link to them, with their username. It lets them choose a password, works once, and expires in seven days.";
  if (token !== null) showLink(`Invitation for ${username}`, about, `/invitation#${token}`);
}
