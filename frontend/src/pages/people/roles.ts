export const ROLES = [
  { value: "annotator", label: "Annotator", description: "Annotates assigned documents, and sees nobody else's work." },
  { value: "adjudicator", label: "Adjudicator", description: "Also sees agreement, and settles differences." },
  { value: "admin", label: "Admin", description: "Also manages people, documents, datasets and training." },
] as const;
