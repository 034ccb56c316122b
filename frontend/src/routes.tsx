import { createBrowserRouter } from "react-router";

import { AdjudicationPage } from "./adjudication/AdjudicationPage";
import { Shell } from "./components/Shell";
import { Spinner } from "./components/States";
import { EditorPage } from "./editor/view/EditorPage";
import { InvitationPage, SetupPage } from "./pages/accounts/FirstVisit";
import { AgreementPage } from "./pages/AgreementPage";
import { DatasetPage } from "./pages/datasets/DatasetPage";
import { DatasetsPage } from "./pages/datasets/DatasetsPage";
import { DocumentsPage } from "./pages/documents/DocumentsPage";
import { CrashPage, NotFoundPage } from "./pages/ErrorPages";
import { PeoplePage } from "./pages/PeoplePage";
import { ProjectLayout } from "./pages/ProjectLayout";
import { ProjectsPage } from "./pages/ProjectsPage";
import { RunsPage } from "./pages/runs/RunsPage";

export const router = createBrowserRouter([
  {
    ErrorBoundary: CrashPage,
    HydrateFallback: Spinner,
    children: [
      { path: "setup", Component: SetupPage },
      { path: "invitation", Component: InvitationPage },
      {
        Component: Shell,
        children: [
          { index: true, Component: ProjectsPage },
          {
            path: "projects/:project",
            Component: ProjectLayout,
            children: [
              { index: true, Component: DocumentsPage },
              {
                path: "guidelines",
                lazy: { Component: async () => (await import("./pages/GuidelinesPage")).GuidelinesPage },
              },
              { path: "people", Component: PeoplePage },
              { path: "agreement", Component: AgreementPage },
              { path: "datasets", Component: DatasetsPage },
              { path: "datasets/:id", Component: DatasetPage },
              { path: "runs", Component: RunsPage },
              { path: "runs/:id", lazy: { Component: async () => (await import("./pages/runs/RunPage")).RunPage } },
            ],
          },
          { path: "work/:id", Component: EditorPage },
          { path: "documents/:id/adjudication", Component: AdjudicationPage },
          { path: "*", Component: NotFoundPage },
        ],
      },
    ],
  },
]);
