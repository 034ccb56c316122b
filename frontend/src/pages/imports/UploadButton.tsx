import { Button, Modal, Tabs } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconUpload } from "@tabler/icons-react";
import { useNavigate } from "react-router";

import { ArticlesForm } from "./ArticlesForm";
import { UploadForm } from "./UploadForm";

export function UploadButton({ project }: { project: number }) {
  const [opened, dialog] = useDisclosure();
  const navigate = useNavigate();
  const showPreview = ({ id }: { id: number }) => navigate(`/projects/${project}/imports/${id}`);
  return (
    <>
      <Button leftSection={<IconUpload size={16} />} onClick={dialog.open}>
        Upload
      </Button>
      <Modal opened={opened} onClose={dialog.close} title="Upload documents" size="lg">
        <Tabs defaultValue="files">
          <Tabs.List mb="md">
            <Tabs.Tab value="files">From files</Tabs.Tab>
            <Tabs.Tab value="articles">From Wikipedia</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="files">
            <UploadForm project={project} onDone={showPreview} />
          </Tabs.Panel>
          <Tabs.Panel value="articles">
            <ArticlesForm project={project} onDone={showPreview} />
          </Tabs.Panel>
        </Tabs>
      </Modal>
    </>
  );
}
