import { Textarea, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { plural } from "../../format";

export function ArticlesForm({
  project,
  onDone,
}: {
  project: number;
  onDone: (started: Schemas["Import"]) => unknown;
}) {
  const [typed, setTyped] = useInputState("");
  const [language, setLanguage] = useInputState("en");
  const titles = typed.split("\n");
  const filled = titles.filter((title) => title.trim()).length;
  const fetching = useMutation({
    mutationFn: () =>
      send(
        api.POST("/api/projects/{id}/articles/", {
          ...at(project),
          body: { titles, language: language.trim().toLowerCase() },
        }),
      ),
    meta: IN_FORM,
    onSuccess: onDone,
  });
  return (
    <Form mutation={fetching} submit={filled ? `Fetch ${plural(filled, "article")}` : "Fetch"} disabled={!filled}>
      <Textarea
        label="Titles or addresses"
        description="One on each line. The server fetches the prose, and records the revision and the licence."
        placeholder="Great Fire of London"
        rows={7}
        value={typed}
        onChange={setTyped}
      />
      <TextInput label="Language code" w={140} required value={language} onChange={setLanguage} />
    </Form>
  );
}
