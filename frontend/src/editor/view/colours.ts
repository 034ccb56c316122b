/** A type's colour at a lightness that reads well in the current theme, whatever colour was chosen. */
export const ink = (colour: string) => `oklch(from ${colour} var(--ink-lightness) calc(c * var(--ink-chroma)) h)`;
