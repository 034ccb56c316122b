/** Numbers each node by its strongly connected component (Kosaraju). Not recursive, since chains can be long. */
export function stronglyConnected(successors: readonly number[][]): Int32Array {
  const finished: number[] = [];
  const nextChild = new Int32Array(successors.length).fill(-1);
  const predecessors = successors.map((): number[] => []);
  for (let root = 0; root < successors.length; root++) {
    if (nextChild[root]! >= 0) continue;
    nextChild[root] = 0;
    for (const path = [root]; path.length;) {
      const node = path.at(-1)!;
      const child = successors[node]![nextChild[node]!++];
      if (child === undefined) {
        finished.push(path.pop()!);
        continue;
      }
      predecessors[child]!.push(node);
      if (nextChild[child]! < 0) {
        nextChild[child] = 0;
        path.push(child);
      }
    }
  }
  const component = new Int32Array(successors.length).fill(-1);
  for (const root of finished.reverse()) {
    for (const waiting = [root]; waiting.length;) {
      const node = waiting.pop()!;
      if (component[node]! >= 0) continue;
      component[node] = root;
      for (const predecessor of predecessors[node]!) waiting.push(predecessor);
    }
  }
  return component;
}
