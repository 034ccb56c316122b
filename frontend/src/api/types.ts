import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Span = Schemas["Span"];
export type Link = Schemas["Link"];
export type Meaning = Schemas["Meaning"];
export type SpanType = Schemas["SpanType"];
export type LinkType = Schemas["LinkType"];
export type Change = Schemas["SpanChange"] | Schemas["LinkChange"];
export type Work = Schemas["WorkDetail"];
export type Project = Schemas["ProjectSummary"];
export type Job = Schemas["JobState"];
