import { Button, Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import { Dropzone, type FileWithPath } from "@mantine/dropzone";
import { useInputState } from "@mantine/hooks";
import { IconFileUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { ErrorMessage } from "../../components/States";
import { count, plural } from "../../format";

const MAX_FILES = 20_000;
const MAX_MEGABYTES = 500;

const pathOf = (file: FileWithPath) => (file.path ?? file.name).replace(/^\.?\//, "");

export function UploadForm({ project, onDone }: { project: number; onDone: (started: Schemas["Import"]) => unknown }) {
  const [files, setFiles] = useState<FileWithPath[]>([]);
  const [contract, setContract] = useInputState(false);
  const [textColumn, setTextColumn] = useInputState("");
  const tooLarge =
    files.length > MAX_FILES || files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 1e6;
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
  const add = (dropped: FileWithPath[]) =>
    setFiles([...new Map([...files, ...dropped].map((file) => [pathOf(file), file])).values()]);

  return (
    <Form
      mutation={upload}
      submit={files.length ? `Upload ${plural(files.length, "file")}` : "Upload"}
      disabled={!files.length || tooLarge}
    >
      <Dropzone onDrop={add} useFsAccessApi={false} inputProps={{ "aria-label": "Files" }}>
        <Stack align="center" gap={4} py="lg">
          <IconFileUpload size={36} stroke={1.4} />
          <Text fw={600}>Drop files or folders here, or click to choose files</Text>
          <Text size="sm" c="dimmed" ta="center">
            Text, PDF, Word, HTML, CSV, JSON, brat, MAVEN-ERE or TimeML, loose or zipped, or a project’s archive
          </Text>
        </Stack>
      </Dropzone>
      {files.length > 0 && (
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm" lineClamp={2} flex={1}>
            {files.slice(0, 20).map(pathOf).join(", ")}
          </Text>
          <Button variant="subtle" size="xs" onClick={() => setFiles([])}>
            Clear
          </Button>
        </Group>
      )}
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
