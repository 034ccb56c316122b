import type { Schemas } from "../../api/types";

const COLOURS: Partial<Record<Schemas["Meaning"], string>> = {
  causes: "#c2255c",
  conditions: "#9c36b5",
  same: "#0b7285",
  none: "#636b74",
};

export const linkColour = (meaning: Schemas["Meaning"] = "none") => COLOURS[meaning] ?? "#364fc7";
