import { count, day, fixed } from "./format";

// The daemon does not know the reader's locale, so its sentences have dates as 2027-05-04 and
// numbers as 1250.5. These are the fields of its answers that hold sentences.
const sentences = new Set([
  "advice",
  "detail",
  "meaning",
  "next_step",
  "note",
  "notes",
  "recovery",
  "relief",
  "sentence",
  "summary",
  "symptom",
]);

// A figure starts a clause or follows a little word, so that a "Mouse 3600" keeps its name.
const figure =
  /(?<=^|[:;.,] |\b(?:in|of|to|for|about|after|by|only|and|takes|than|every|at) )(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?(?=%|[.,]?(?: |$))/g;

export function inReadersLocale(text: string): string {
  return text
    .replace(figure, (_, whole: string, decimals = "") => {
      const value = Number(`${whole.replaceAll(",", "")}.${decimals}`);
      return decimals ? fixed(value, decimals.length) : count(value);
    })
    .replace(/(?<=\b(?:on|until|from|to|after|before|since) )\d{4}-\d\d-\d\d\b(?!-)/g, day);
}

/** For `JSON.parse`. */
export function localiseSentences(field: string, value: unknown): unknown {
  if (!sentences.has(field)) return value;
  const localise = (one: unknown) => (typeof one === "string" ? inReadersLocale(one) : one);
  return Array.isArray(value) ? value.map(localise) : localise(value);
}
