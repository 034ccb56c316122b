import { Button, Grid, Modal, Paper, Stack } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconBulb, IconPlus } from "@tabler/icons-react";

import { useKnowledge } from "../../api/queries";
import { SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { KnowledgeCard } from "./KnowledgeCard";
import { KnowledgeForm } from "./KnowledgeForm";
import { TrySearch } from "./TrySearch";

export function KnowledgePage() {
  const project = useCurrentProject();
  const [adding, dialog] = useDisclosure();
  return (
    <Stack>
      <SectionHeading
        title="Event knowledge"
        about="Triples such as “he is hungry, Result, he has lunch”, which the RoBERTa models can consult."
      >
        <Button leftSection={<IconPlus size={16} />} onClick={dialog.open}>
          Add a knowledge base
        </Button>
      </SectionHeading>
      <Loaded query={useKnowledge(project.id)}>
        {(bases) =>
          bases.length ? (
            <Grid>
              <Grid.Col span={{ md: 4 }}>
                <Stack>
                  {bases.map((base) => (
                    <KnowledgeCard key={base.id} base={base} />
                  ))}
                </Stack>
              </Grid.Col>
              <Grid.Col span={{ md: 8 }}>
                <TrySearch bases={bases.filter(({ manifest }) => manifest)} />
              </Grid.Col>
            </Grid>
          ) : (
            <Paper>
              <Empty icon={IconBulb} title="No knowledge bases yet">
                Add ASER, ATOMIC or triples of your own. Without one, the models consult the graphs of a dataset’s
                training documents.
              </Empty>
            </Paper>
          )
        }
      </Loaded>
      <Modal opened={adding} onClose={dialog.close} title="Add a knowledge base" size="lg">
        <KnowledgeForm project={project.id} onDone={dialog.close} />
      </Modal>
    </Stack>
  );
}
