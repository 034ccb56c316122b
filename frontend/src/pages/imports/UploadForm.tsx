import { Checkbox, TextInput } from "@mantine/core";
import type { FileWithPath } from "@mantine/dropzone";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { exceedUpload, FileDrop, MAX_MEGABYTES, pathOf } from "../../components/FileDrop";
import { Form, IN_FORM } from "../../components/Form";
import { ErrorMessage } from "../../components/States";
import { count, plural } from "../../format";

const MAX_FILES = 20_000;

export function UploadForm({ project, onDone }: { project: number; onDone: (started: Schemas["Import"]) => unknown }) {
  const [files, setFiles] = useState<FileWithPath[]>([]);
  const [contract, setContract] = useInputState(false);
  const [textColumn, setTextColumn] = useInputState("");
  const tooLarge = files.length > MAX_FILES || exceedUpload(files);
  const upload = useMutation({
    mutationFn() {
      const form = new FormData();
      form.set("contract", String(contract));
      form.set("text_column", textColumn);
      for (const file of files) {
        form.append("files", file);
        form.append("paths", pathOf(file));
      }
      return send(
        api.POST("/api/projects/{id}/imports/", { ...at(project), body: { files: [] }, bodySerializer: () => form }),
      );
    },
    meta: IN_FORM,
    onSuccess: onDone,
  });

  return (
    <Form
      mutation={upload}
      submit={files.length ? `Upload ${plural(files.length, "file")}` : "Upload"}
      disabled={!files.length || tooLarge}
    >
      <FileDrop
        about="Text, PDF, Word, HTML, CSV, JSON, brat, MAVEN-ERE or TimeML, loose or zipped, or a project’s archive"
        files={files}
        onChange={setFiles}
      />
      {tooLarge && (
        <ErrorMessage
          message={`One upload can hold ${MAX_MEGABYTES} MB and ${count(MAX_FILES)} files. Zip them, or send them in parts.`}
        />
      )}
      <Checkbox
        label="These are contracts"
        description="Keeps the first 2,500 words of each, without the definitions. You can correct that in the preview."
        checked={contract}
        onChange={setContract}
      />
      {files.some((file) => /\.(csv|tsv|jsonl?|ndjson|zip)$/i.test(file.name)) && (
        <TextInput
          label="Text column"
          description="Only for a table or JSON file whose text is not under “text”, “content” or the like."
          value={textColumn}
          onChange={setTextColumn}
        />
      )}
    </Form>
  );
}
