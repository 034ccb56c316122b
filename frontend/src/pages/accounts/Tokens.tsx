import { Anchor, Badge, Button, Modal, NativeSelect, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { IconKey } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, at, send } from "../../api/client";
import { whole } from "../../api/paging";
import { confirm } from "../../components/confirm";
import { Form, IN_FORM } from "../../components/Form";
import { SectionHeading } from "../../components/Headings";
import { Listing } from "../../components/Listing";
import { showSecret } from "../../components/showSecret";
import { when } from "../../format";

const LIFETIMES = [
  { value: "30", label: "In 30 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

export function Tokens() {
  const [creating, dialog] = useDisclosure();
  const query = useQuery({
    queryKey: ["tokens"],
    queryFn: () => whole((query) => api.GET("/api/tokens/", { params: { query } })),
  });
  const revoke = useMutation({ mutationFn: (id: number) => send(api.DELETE("/api/tokens/{id}/", at(id))) });
  const expiry = (time: string) =>
    Date.parse(time) < query.dataUpdatedAt ? <Badge color="gray">Expired</Badge> : when(time);
  return (
    <>
      <SectionHeading
        title="API tokens"
        about={
          <>
            A script with a token acts as you.{" "}
            <Anchor href="/api/docs/" inherit underline="always">
              Browse the API
            </Anchor>
            .
          </>
        }
      >
        <Button variant="default" leftSection={<IconKey size={16} />} onClick={dialog.open}>
          New token
        </Button>
      </SectionHeading>
      <Listing
        query={query}
        empty="You have no tokens."
        head={["Name", "Created", "Last used", "Expires", "Actions"]}
        row={({ id, name, created_at, used_at, expires_at }) => [
          <b>{name}</b>,
          when(created_at),
          used_at ? when(used_at) : "Never",
          expires_at ? expiry(expires_at) : "Never",
          <Button
            size="xs"
            variant="subtle"
            color="red"
            onClick={() =>
              confirm(`Revoke ${name}?`, "Scripts that use it stop working at once.", "Revoke", () => revoke.mutate(id))
            }
          >
            Revoke
          </Button>,
        ]}
      />
      <Modal opened={creating} onClose={dialog.close} title="New token">
        <NewTokenForm onDone={dialog.close} />
      </Modal>
    </>
  );
}

function NewTokenForm({ onDone }: { onDone: () => void }) {
  const [name, setName] = useInputState("");
  const [days, setDays] = useInputState("90");
  const create = useMutation({
    mutationFn: () => send(api.POST("/api/tokens/", { body: { name, days: days ? Number(days) : null } })),
    meta: IN_FORM,
    onSuccess({ token }) {
      onDone();
      showSecret("Your new token", "Copy it now: it cannot be shown again.", "Token", token);
    },
  });
  return (
    <Form mutation={create} submit="Create token">
      <TextInput label="Name" description="What will use it." data-autofocus required value={name} onChange={setName} />
      <NativeSelect label="Expires" data={LIFETIMES} value={days} onChange={setDays} />
    </Form>
  );
}
