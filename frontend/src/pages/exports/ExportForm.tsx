import { Checkbox, NativeSelect } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useDocuments } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Choices } from "../../components/Choices";
import { Form, IN_FORM } from "../../components/Form";
import { idOrWord } from "../imports/choices";
import { FORMATS } from "./formats";

export function ExportForm({ project }: { project: number }) {
  const people = useDocuments(project, { page: 1, search: "" }).data?.people ?? {};
  const [to, setTo] = useState<Schemas["ExportChoices"]["to"]>("brat");
  const [whose, setWhose] = useInputState("gold");
  const [unfinished, setUnfinished] = useInputState(false);
  const exporting = useMutation({
    mutationFn: () =>
      send(
        api.POST("/api/projects/{id}/exports/", {
          ...at(project),
          body: { to, of: idOrWord<number>(whose), unfinished },
        }),
      ),
    meta: IN_FORM,
  });
  return (
    <Form mutation={exporting} submit="Export">
      <Choices label="Format" value={to} onChange={setTo} choices={FORMATS} />
      {to !== "archive" && (
        <>
          <NativeSelect
            label="Annotations"
            value={whose}
            onChange={setWhose}
            data={[
              { value: "gold", label: "Gold" },
              { value: "everyone", label: "Gold and everyone’s work, a folder each" },
              ...Object.entries(people).map(([value, name]) => ({ value, label: `Work of ${name}` })),
            ]}
          />
          <Checkbox
            label="Include what is unfinished"
            description="Work that is not submitted, and gold whose stages are not all closed."
            checked={unfinished}
            onChange={setUnfinished}
          />
        </>
      )}
    </Form>
  );
}
