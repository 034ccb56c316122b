import { NativeSelect, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useDatasets } from "../../api/queries";
import { exceedUpload, FileDrop, MAX_MEGABYTES } from "../../components/FileDrop";
import { Form, IN_FORM } from "../../components/Form";
import { ErrorMessage } from "../../components/States";

export function KnowledgeForm({ project, onDone }: { project: number; onDone: () => void }) {
  const [files, setFiles] = useState<File[]>([]);
  const [name, setName] = useInputState("");
  const [dataset, setDataset] = useInputState("");
  const datasets = useDatasets(project).data?.filter(({ manifest }) => manifest) ?? [];
  const upload = useMutation({
    mutationFn() {
      const form = new FormData();
      form.set("name", name);
      if (dataset) form.set("dataset", dataset);
      for (const file of files) form.append("files", file);
      return send(api.POST("/api/projects/{id}/knowledge/", { ...at(project), body: {}, bodySerializer: () => form }));
    },
    meta: IN_FORM,
    onSuccess: onDone,
  });
  return (
    <Form mutation={upload} submit="Upload and index" disabled={!(files.length || dataset) || exceedUpload(files)}>
      <FileDrop
        about="ASER’s SQLite files, or TSV or CSV with a head, a relation and a tail, named as in ASER or ATOMIC"
        files={files}
        onChange={setFiles}
      />
      {exceedUpload(files) && (
        <ErrorMessage
          message={`One upload can hold ${MAX_MEGABYTES} MB. Add larger files on the server:\ndocsep knowledge add FILE --project ${project}`}
        />
      )}
      {datasets.length > 0 && (
        <NativeSelect
          label="Graphs"
          description="A dataset’s training graphs can be part of it. Models can also use them without this."
          value={dataset}
          onChange={setDataset}
          data={[
            { value: "", label: "None" },
            ...datasets.map(({ id, number }) => ({ value: String(id), label: `Dataset ${number}` })),
          ]}
        />
      )}
      <TextInput label="Name" placeholder="The names of its files" maxLength={200} value={name} onChange={setName} />
    </Form>
  );
}
