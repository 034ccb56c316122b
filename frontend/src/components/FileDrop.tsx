import { Button, Group, Stack, Text } from "@mantine/core";
import { Dropzone, type FileWithPath } from "@mantine/dropzone";
import { IconFileUpload } from "@tabler/icons-react";

export const MAX_MEGABYTES = 500;

export const pathOf = (file: FileWithPath) => (file.path ?? file.name).replace(/^\.?\//, "");

export const exceedUpload = (files: File[]) =>
  files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 1e6;

interface Props {
  /** Which files are welcome. */
  about: string;
  files: FileWithPath[];
  onChange: (files: FileWithPath[]) => void;
}

export function FileDrop({ about, files, onChange }: Props) {
  const add = (dropped: FileWithPath[]) =>
    onChange([...new Map([...files, ...dropped].map((file) => [pathOf(file), file])).values()]);
  return (
    <>
      <Dropzone onDrop={add} useFsAccessApi={false} inputProps={{ "aria-label": "Files" }}>
        <Stack align="center" gap={4} py="lg">
          <IconFileUpload size={36} stroke={1.4} />
          <Text fw={600}>Drop files or folders here, or click to choose files</Text>
          <Text size="sm" c="dimmed" ta="center">
            {about}
          </Text>
        </Stack>
      </Dropzone>
      {files.length > 0 && (
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm" lineClamp={2} flex={1}>
            {files.slice(0, 20).map(pathOf).join(", ")}
          </Text>
          <Button variant="subtle" size="xs" onClick={() => onChange([])}>
            Clear
          </Button>
        </Group>
      )}
    </>
  );
}
