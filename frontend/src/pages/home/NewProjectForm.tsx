import { Textarea, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Choices } from "../../components/Choices";
import { Form, IN_FORM } from "../../components/Form";
import { type Plan, PLANS } from "../plans";

const TEMPLATES = [
  { value: "contracts", label: "Contracts", description: "Duties and rights, deadlines and conditions." },
  { value: "wikipedia", label: "Wikipedia", description: "What happened and why, with parts of larger events." },
  { value: "general", label: "General", description: "The usual types and brief guidelines, to make your own." },
] as const;

export function NewProjectForm() {
  const navigate = useNavigate();
  const [name, setName] = useInputState("");
  const [description, setDescription] = useInputState("");
  const [template, setTemplate] = useState<Schemas["Template"]>("contracts");
  const [plan, setPlan] = useState<Plan>("staged");
  const create = useMutation({
    mutationFn: () =>
      send(api.POST("/api/projects/", { body: { name, description, template, in_stages: plan === "staged" } })),
    meta: IN_FORM,
    onSuccess: (project) => navigate(`/projects/${project.id}`),
  });
  return (
    <Form mutation={create} submit="Create project">
      <TextInput label="Name" data-autofocus required maxLength={200} value={name} onChange={setName} />
      <Textarea label="Description" maxLength={2000} value={description} onChange={setDescription} />
      <Choices
        label="Start from the types and guidelines for"
        value={template}
        choices={TEMPLATES}
        onChange={setTemplate}
      />
      <Choices label="Work in" value={plan} choices={PLANS} onChange={setPlan} />
    </Form>
  );
}
