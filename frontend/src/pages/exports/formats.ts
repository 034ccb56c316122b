export const FORMATS = [
  { value: "brat", label: "brat", description: "Standoff files, with the schema as brat’s configuration." },
  { value: "jsonl", label: "JSON Lines", description: "DocSEP’s own format, which holds every detail of a document." },
  { value: "maven-ere", label: "MAVEN-ERE", description: "Events in coreference chains, times and relations." },
  { value: "maven-ere-test", label: "MAVEN-ERE test file", description: "Mentions only, without the answers." },
  { value: "timeml", label: "TimeML", description: "One XML file for each document." },
  { value: "graphml", label: "Graphs as GraphML", description: "Each document’s event logic graph." },
  { value: "graph-json", label: "Graphs as JSON", description: "The same, in the node-link layout of networkx." },
  {
    value: "archive",
    label: "The whole project",
    description: "Documents, schema, everyone’s work and every decision, to import on another server.",
  },
] as const;
