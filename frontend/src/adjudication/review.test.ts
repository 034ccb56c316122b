import { expect, test } from "vitest";

import { REJECT, Review } from "./review";

const item = (id, issue, owners, ends = []) => ({
  id,
  issue,
  ends,
  versions: owners.map((name) => ({ id: `${id}-${name}`, annotators: [name], span: { id, fragments: [[0, 1]] } })),
});
const spans = [
  item("agreed", null, ["ana"]),
  item("extra", "missing", ["ana"]),
  item("edges", "boundary", ["ana", "ben"]),
];
const links = [item("link", "missing", ["ana"], ["agreed", "extra"])];
const review = (choices) => new Review({ spans, links }, choices);

test("a link on a rejected span needs no decision", () => {
  expect(review({ extra: REJECT }).pending.map(({ id }) => id)).toEqual(["edges"]);
});

test("the next pending difference wraps round", () => {
  expect(review({ extra: "extra-ana" }).nextPending(links[0]).id).toBe("edges");
});

test("following one annotator leaves earlier decisions alone", () => {
  expect(review({ extra: "extra-ana" }).following("ben")).toEqual({ edges: "edges-ben", link: REJECT });
});
