import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";

import { Shell } from "./components/Shell";
import { Spinner } from "./components/States";
import { EditorPage } from "./editor/view/EditorPage";
import { InvitationPage, ResetPage, SetupPage } from "./pages/accounts/FirstVisit";
import { SignOnFailedPage } from "./pages/accounts/SingleSignOn";
import { DocumentsPage } from "./pages/documents/DocumentsPage";
import { CrashPage, NotFoundPage } from "./pages/ErrorPages";
import { ProjectsPage } from "./pages/home/ProjectsPage";
import { ProjectLayout } from "./pages/ProjectLayout";

/** For pages that annotators seldom open, so that the editor starts sooner. */
const later = <Name extends string>(load: () => Promise<Record<Name, ComponentType>>, name: Name) => ({
  Component: async (): Promise<ComponentType> => (await load())[name],
});

export const router = createBrowserRouter([
  {
    ErrorBoundary: CrashPage,
    HydrateFallback: Spinner,
    children: [
      { path: "setup", Component: SetupPage },
      { path: "invitation", Component: InvitationPage },
      { path: "reset", Component: ResetPage },
      { path: "sign-on-failed", Component: SignOnFailedPage },
      { path: "join", lazy: later(() => import("./pages/accounts/JoinPage"), "JoinPage") },
      {
        Component: Shell,
        children: [
          { index: true, Component: ProjectsPage },
          { path: "account", lazy: later(() => import("./pages/accounts/AccountPage"), "AccountPage") },
          { path: "accounts", lazy: later(() => import("./pages/oversight/AccountsPage"), "AccountsPage") },
          { path: "jobs", lazy: later(() => import("./pages/oversight/JobsPage"), "JobsPage") },
          {
            path: "projects/:project",
            Component: ProjectLayout,
            children: [
              { index: true, Component: DocumentsPage },
              {
                path: "guidelines",
                lazy: later(() => import("./pages/GuidelinesPage"), "GuidelinesPage"),
              },
              { path: "imports/:id", lazy: later(() => import("./pages/imports/ImportPage"), "ImportPage") },
              { path: "exports", lazy: later(() => import("./pages/exports/ExportsPage"), "ExportsPage") },
              { path: "people", lazy: later(() => import("./pages/people/PeoplePage"), "PeoplePage") },
              {
                path: "agreement",
                lazy: later(() => import("./pages/agreement/AgreementPage"), "AgreementPage"),
              },
              {
                path: "progress",
                lazy: later(() => import("./pages/progress/ProgressPage"), "ProgressPage"),
              },
              {
                path: "setup/:part?",
                lazy: later(() => import("./pages/setup/ProjectSetupPage"), "ProjectSetupPage"),
              },
              { path: "checks", lazy: later(() => import("./pages/checks/ChecksPage"), "ChecksPage") },
              { path: "checks/:id", lazy: later(() => import("./pages/checks/CheckPage"), "CheckPage") },
              { path: "datasets", lazy: later(() => import("./pages/datasets/DatasetsPage"), "DatasetsPage") },
              { path: "datasets/new", lazy: later(() => import("./pages/datasets/BuildPage"), "BuildPage") },
              { path: "datasets/:id/:part?", lazy: later(() => import("./pages/datasets/DatasetPage"), "DatasetPage") },
              { path: "knowledge", lazy: later(() => import("./pages/knowledge/KnowledgePage"), "KnowledgePage") },
              { path: "runs", lazy: later(() => import("./pages/runs/RunsPage"), "RunsPage") },
              {
                path: "runs/leaderboard",
                lazy: later(() => import("./pages/leaderboard/LeaderboardPage"), "LeaderboardPage"),
              },
              { path: "runs/next", lazy: later(() => import("./pages/next/NextPage"), "NextPage") },
              { path: "runs/:id", lazy: later(() => import("./pages/runs/RunPage"), "RunPage") },
            ],
          },
          { path: "work/:id", Component: EditorPage },
          { path: "work/:id/feedback", lazy: later(() => import("./pages/FeedbackPage"), "FeedbackPage") },
          { path: "checks/:id/answers", lazy: later(() => import("./pages/checks/AnsweringPage"), "AnsweringPage") },
          {
            path: "checks/:id/questions/:question",
            lazy: later(() => import("./pages/checks/ConflictPage"), "ConflictPage"),
          },
          {
            path: "documents/:id/adjudication",
            lazy: later(() => import("./adjudication/AdjudicationPage"), "AdjudicationPage"),
          },
          { path: "*", Component: NotFoundPage },
        ],
      },
    ],
  },
]);
