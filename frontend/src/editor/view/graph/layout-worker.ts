import { layOutGraph } from "../../state/graph-layout";

onmessage = ({ data, ports: [reply] }) => {
  try {
    reply!.postMessage({ parts: layOutGraph(data) });
  } catch (error) {
    reply!.postMessage({ fault: String(error) });
  }
};
