import type { Meaning } from "../api/types";

export const KINDS = { event: "An event", time: "A time", other: "Something else" };

const MEANINGS: Record<Meaning, string> = {
  before: "a ends before b starts",
  after: "a starts after b ends",
  meets: "a ends as b starts",
  "met-by": "a starts as b ends",
  contains: "b lies within a",
  during: "a lies within b",
  equal: "same start and end",
  same: "one event, mentioned twice",
  overlap: "they share some time",
  starts: "same start",
  ends: "same end",
  causes: "a brings b about",
  conditions: "b needs a",
  none: "nothing about order",
};

export const MEANING_CHOICES = Object.entries(MEANINGS).map(([value, words]) => ({
  value,
  label: `${value}: ${words}`,
}));
