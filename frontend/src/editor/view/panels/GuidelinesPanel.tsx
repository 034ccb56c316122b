import { Box } from "@mantine/core";

import { useGuidelines } from "../../../api/queries";
import { GuidelinesText } from "../../../components/GuidelinesText";
import { Loaded } from "../../../components/States";
import type { Editor } from "../../state/editor";

export default function GuidelinesPanel({ editor }: { editor: Editor }) {
  return (
    <Loaded query={useGuidelines(editor.work.project)}>
      {({ markdown }) => (
        <Box p="md">
          <GuidelinesText markdown={markdown} />
        </Box>
      )}
    </Loaded>
  );
}
