import { Alert, Button, Tabs } from "@mantine/core";
import { IconAlertTriangle, IconCloudOff } from "@tabler/icons-react";
import { type FocusEvent, lazy, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";

import { Empty, Spinner } from "../../../components/States";
import type { Editor, Panel } from "../../state/editor";
import { GraphPanel } from "../graph/GraphPanel";
import { useEditorState } from "../useEditor";
import { Details } from "./Details";
import { HistoryPanel } from "./HistoryPanel";
import { Remarks } from "./Remarks";
import { SuggestionsPanel } from "./SuggestionsPanel";

const GuidelinesPanel = lazy(() => import("./GuidelinesPanel"));

const PANELS = {
  details: { title: "Details", Content: Details },
  suggestions: { title: "Suggestions", Content: SuggestionsPanel },
  graph: { title: "Graph", Content: GraphPanel },
  history: { title: "History", Content: HistoryPanel },
  guidelines: { title: "Guidelines", Content: GuidelinesPanel },
};

/** Waits a moment, because the panel is drawn after the text. */
function focusFirstField({ target, currentTarget }: FocusEvent<HTMLElement>) {
  if (target === currentTarget && !currentTarget.matches(":hover:active")) {
    setTimeout(() => currentTarget.querySelector<HTMLElement>("input, textarea")?.focus(), 50);
  }
}

export function SidePanel({ editor }: { editor: Editor }) {
  const panel = useEditorState(editor, (state) => state.panel);
  const { Content } = PANELS[panel];
  return (
    <aside data-panel={panel} data-part="panel" tabIndex={-1} onFocus={focusFirstField}>
      <Tabs value={panel} onChange={(chosen) => editor.set({ panel: chosen as Panel })}>
        <Tabs.List grow>
          {Object.entries(PANELS)
            .filter(([name]) => name !== "suggestions" || editor.work.may_have_suggestions)
            .map(([name, { title }]) => (
              <Tabs.Tab key={name} value={name} px={6} fz={13}>
                {title}
              </Tabs.Tab>
            ))}
        </Tabs.List>
        <SavingAlerts editor={editor} />
        <Tabs.Panel key={panel} value={panel} tabIndex={0}>
          <ErrorBoundary FallbackComponent={BrokenPanel}>
            <Suspense fallback={<Spinner />}>
              <Content editor={editor} />
            </Suspense>
          </ErrorBoundary>
        </Tabs.Panel>
      </Tabs>
    </aside>
  );
}

/** A panel whose code cannot be fetched must not take the text with it. */
function BrokenPanel() {
  const reload = (
    <Button variant="default" onClick={() => location.reload()}>
      Reload
    </Button>
  );
  return (
    <Empty icon={IconAlertTriangle} title="This panel could not be opened" action={reload}>
      You can go on annotating. Reload the page once the server can be reached.
    </Empty>
  );
}

function SavingAlerts({ editor }: { editor: Editor }) {
  const { refusal, trouble, onlyInMemory } = useEditorState(editor, ({ refusal, trouble, unsaved, onlyInMemory }) => ({
    refusal,
    onlyInMemory,
    trouble: unsaved ? trouble : null,
  }));
  return (
    <div>
      <Remarks work={editor.work} />
      {refusal && (
        <Alert
          color="red"
          radius={0}
          icon={<IconAlertTriangle />}
          title="An edit was not applied"
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={() => editor.session.dismissRefusal()}
        >
          {refusal} The page now shows what is saved.
        </Alert>
      )}
      {trouble && (
        <Alert color="orange" radius={0} icon={<IconCloudOff />} title="Not saved yet">
          {trouble}{" "}
          {onlyInMemory
            ? "This browser's storage is full, so keep this page open until your edits are sent."
            : "Your edits are kept in this browser, and will be sent as soon as they can be."}
        </Alert>
      )}
    </div>
  );
}
