import { useQuery } from "@tanstack/react-query";

import { api, at, send, withTuples } from "../../api/client";
import type { Schemas } from "../../api/types";

export const fetchCheck = (id: number) =>
  send(api.GET("/api/checks/{id}/", at(id))).then(withTuples<Schemas["CheckReport"]>);

export const useCheck = (id: number) => useQuery({ queryKey: ["check", id], queryFn: () => fetchCheck(id) });
