import fc from "fast-check";
import { expect, test } from "vitest";

import { bundle, layOutGraph } from "./graph-layout";
import { arrange } from "./graph-parts";

const forwardPairs = fc
  .uniqueArray(fc.tuple(fc.nat(5), fc.integer({ min: 4, max: 9 })), { selector: String, maxLength: 30, size: "max" })
  .map((pairs) => pairs.filter(([a, b]) => a < b));

test("junctions say exactly what the edges said", () => {
  fc.assert(
    fc.property(forwardPairs, (pairs) => {
      const { edges, junctions } = bundle(pairs.map(([source, target]) => ({ source, target, meaning: "before" })));
      const ends = (node) =>
        junctions.includes(node) ? edges.filter(({ source }) => source === node).map(({ target }) => target) : [node];
      const said = edges
        .filter(({ source }) => !junctions.includes(source))
        .flatMap(({ source, target }) => ends(target).map((end) => [source, end]));
      expect(said.map(String).sort()).toEqual(pairs.map(String).sort());
      expect(edges.length).toBeLessThanOrEqual(pairs.length);
    }),
    { seed: 1 },
  );
});

test("time runs downwards, and no node covers another", () => {
  const nodes = [...Array(10).keys()].map((id) => ({ id, usable: true, events: [{ id: `T${id}`, words: "pay" }] }));
  fc.assert(
    fc.property(forwardPairs, (pairs) => {
      const edges = pairs.map(([source, target]) => ({ source, target, meanings: ["before"], links: ["R"] }));
      const drawn = arrange(layOutGraph({ nodes, edges }), 300).nodes;
      const at = (id) => drawn.find((node) => node.id === String(id));
      expect(pairs.filter(([a, b]) => at(a).y >= at(b).y)).toEqual([]);
      const meet = (a, b) =>
        2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
      expect(drawn.filter((a) => drawn.some((b) => a !== b && meet(a, b)))).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});
