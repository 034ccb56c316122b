import { useOutletContext, useParams } from "react-router";

import type { Project } from "../api/types";

export const useIdParam = (name = "id") => Number(useParams()[name]);

export const useCurrentProject = () => useOutletContext<Project>();
