import type { Schemas } from "../../api/types";

export type ImportChoices = Required<Omit<Schemas["Confirmation"], "accepted">>;

const EXPORTED_FOLDERS = new Map<string, "gold" | "start">([
  ["gold", "gold"],
  ["starting point", "start"],
]);

/** A select's value as the API takes it: a user's id, or a word. */
export const idOrWord = <Value>(value: string) => (/^\d+$/.test(value) ? Number(value) : value) as Value;

/** Several folders with the same documents are annotators'. A member who has a folder's name is that annotator. */
export function usualChoices(preview: Schemas["Preview"], members: Schemas["Member"][]): ImportChoices {
  const whose = (name: string) =>
    members.find(({ username }) => username.toLowerCase() === name.toLowerCase())?.user ??
    (preview.archive ? undefined : EXPORTED_FOLDERS.get(name.toLowerCase())) ??
    "new";
  const names = Object.keys(preview.archive?.people ?? preview.folders);
  return {
    owner: preview.shared_between_folders && preview.spans ? "folders" : "gold",
    people: Object.fromEntries(names.map((name) => [name, whose(name)])),
    stages: null,
    types: "add",
    meanings: {},
    kinds: {},
  };
}
