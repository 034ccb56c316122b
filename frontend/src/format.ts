export const count = (value: number) => value.toLocaleString("en");

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const capitalise = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const shorten = (words: string, limit: number) => {
  const characters = [...words.replace(/\s+/g, " ")];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : characters.join("");
};

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

export const when = (time: string) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const NONE = "–";

export const figure = (value: number | null | undefined) => (value == null ? NONE : value.toFixed(3));

export const share = (value: number | null | undefined) => (value == null ? NONE : percent(value));

export const listed = (names: readonly string[]) => new Intl.ListFormat("en").format(names);

export const some = (names: readonly string[], most = 8) =>
  listed(names.length > most ? [...names.slice(0, most), `${count(names.length - most)} more`] : names);
