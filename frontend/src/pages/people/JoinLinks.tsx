import { Button, Modal, NumberInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconLink } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { pageAt, whole } from "../../api/paging";
import type { Schemas } from "../../api/types";
import { Choices } from "../../components/Choices";
import { Form, IN_FORM } from "../../components/Form";
import { SectionHeading } from "../../components/Headings";
import { Listing } from "../../components/Listing";
import { capitalise, when } from "../../format";
import { ROLES } from "./roles";
import { showLink } from "../../components/showSecret";

export function JoinLinks({ project }: { project: number }) {
  const [creating, dialog] = useDisclosure();
  const query = useQuery({
    queryKey: ["links", project],
    queryFn: () => whole((query) => api.GET("/api/projects/{id}/links/", pageAt(project, query))),
  });
  const withdraw = useMutation({ mutationFn: (id: number) => send(api.DELETE("/api/links/{id}/", at(id))) });
  return (
    <>
      <SectionHeading
        title="Links to join"
        about="Whoever opens one picks a username, or joins with the account that they have."
      >
        <Button variant="default" leftSection={<IconLink size={16} />} onClick={dialog.open}>
          New link to join
        </Button>
      </SectionHeading>
      <Listing
        query={query}
        empty="No link is open."
        head={["Role", "Places left", "Expires", "Actions"]}
        row={({ id, role, places, expires_at }) => [
          capitalise(role),
          places,
          when(expires_at),
          <Button size="xs" variant="subtle" color="red" onClick={() => withdraw.mutate(id)}>
            Withdraw
          </Button>,
        ]}
      />
      <Modal opened={creating} onClose={dialog.close} title="New link to join">
        <NewLinkForm project={project} onDone={dialog.close} />
      </Modal>
    </>
  );
}

function NewLinkForm({ project, onDone }: { project: number; onDone: () => void }) {
  const [role, setRole] = useState<Schemas["Role"]>("annotator");
  const [places, setPlaces] = useState<number | string>(1);
  const create = useMutation({
    mutationFn: () =>
      send(api.POST("/api/projects/{id}/links/", { ...at(project), body: { role, places: Number(places) } })),
    meta: IN_FORM,
    onSuccess({ token }) {
      onDone();
      showLink("Link to join", "Copy it now: it cannot be shown again. It expires in seven days.", `/join#${token}`);
    },
  });
  return (
    <Form mutation={create} submit="Create link">
      <Choices label="Role" value={role} choices={ROLES} onChange={setRole} />
      <NumberInput
        label="People it admits"
        min={1}
        max={100}
        allowDecimal={false}
        required
        value={places}
        onChange={setPlaces}
      />
    </Form>
  );
}
