import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { Dropzone, type FileWithPath } from "@mantine/dropzone";
import { useInputState } from "@mantine/hooks";
import { IconFileUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useMembers } from "../../api/queries";
import type { Project } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { ErrorMessage } from "../../components/States";
import { plural } from "../../format";
import { stageChoices } from "../stages";

const MAX_MEGABYTES = 500;

const pathOf = (file: FileWithPath) => (file.path ?? file.name).replace(/^\.?\//, "");

export function UploadForm({ project, onDone }: { project: Project; onDone: () => void }) {
  const members = useMembers(project.id).data ?? [];
  const [files, setFiles] = useState<FileWithPath[]>([]);
  const [annotator, setAnnotator] = useInputState("");
  const [lastStage, setLastStage] = useInputState(String(project.stages.length - 1));
  const tooLarge = files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 1e6;
  const upload = useMutation({
    mutationFn() {
      const form = new FormData();
      form.set("annotator", annotator);
      form.set("stages", String(Number(lastStage) + 1));
      for (const file of files) {
        form.append("files", file);
        form.append("paths", pathOf(file));
      }
      return send(
        api.POST("/api/projects/{id}/imports/", { ...at(project.id), body: { files: [] }, bodySerializer: () => form }),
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
            Text (.txt), brat (.txt with .ann), MAVEN-ERE (.jsonl) or TimeML (.tml)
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
      {tooLarge && <ErrorMessage message={`One upload can hold ${MAX_MEGABYTES} MB. Send these files in parts.`} />}
      <NativeSelect
        label="Annotations in these files become"
        description="Nothing that the project already holds is replaced."
        value={annotator}
        onChange={setAnnotator}
        data={[
          { value: "", label: "Gold" },
          ...members.map(({ user, username }) => ({ value: String(user), label: `Submitted work of ${username}` })),
        ]}
      />
      {!annotator && project.stages.length > 1 && (
        <NativeSelect
          label="The gold is finished up to"
          description="Annotators take over at the stage after it."
          value={lastStage}
          onChange={setLastStage}
          data={stageChoices(project)}
        />
      )}
    </Form>
  );
}
