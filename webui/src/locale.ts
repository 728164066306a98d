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

/** Takes a parsed answer. A list of numbers, which may have 600,000, is not looked through. */
export function localiseSentences(value: unknown, field = ""): unknown {
  if (typeof value === "string") return sentences.has(field) ? inReadersLocale(value) : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value))
    return typeof value[0] === "number" ? value : value.map((one) => localiseSentences(one, field));
  return Object.fromEntries(
    Object.entries(value).map(([name, one]) => [name, localiseSentences(one, name)]),
  );
}
