import type { Mark, Part, Tally, Trend } from "../api/types";
import { day, fixed, label, plural } from "../format";
import { wordsFor } from "../parts";
import { markName } from "./trend_chart";

export function rateText({ rate }: Tally): string {
  return rate ? `${fixed(rate.value, 1)} (${fixed(rate.low, 1)}–${fixed(rate.high, 1)})` : "–";
}

/** "about 10 jumps in 1,000 notches", or "no jumps in 9,000 notches". */
export function howOften(part: Part, { rate, uses, faults }: Tally): string {
  const { use, fault } = wordsFor(part);
  if (!rate || faults === 0) return `no ${fault[1]} in ${plural(uses, ...use)}`;
  const figure = fixed(rate.value, rate.value < 10 ? 1 : 0);
  return `about ${figure} ${fault[1]} in ${plural(1000, ...use)}`;
}

export function markText(mark: Mark, part: Part): string {
  if (mark.sentence) return `Found on ${day(mark.at)}: ${mark.sentence}`;
  return `${markName(mark.kind, part)}${mark.score === null ? "" : `, score ${mark.score}`}: ${day(mark.at)}`;
}

type Outlook = Trend["outlook"];

const pastDirections = {
  steady: "it was steady",
  improving: "it was getting better",
  worsening: "it was getting worse",
} as const;

function whyUnknown({ days, fixed_on, before_fix, last_used_on }: Outlook): string {
  if (fixed_on) {
    const before =
      before_fix === "unknown"
        ? `You logged a fix on ${day(fixed_on)}.`
        : `Until the fix on ${day(fixed_on)}, ${pastDirections[before_fix]}.`;
    return `${before} It has been used too little since then to see where it is heading.`;
  }
  return days < 7 && !last_used_on
    ? "It takes a week of use to see where this is heading."
    : "It has been used too little to see where this is heading.";
}

export function outlookText(trend: Trend, part: Part): string {
  const { outlook } = trend;
  const { direction, failing, last_used_on } = outlook;
  const faults = label(wordsFor(part, trend.kinds).fault[1]);
  if (direction === "unknown") return whyUnknown(outlook);
  if (last_used_on)
    return `When it was last used, on ${day(last_used_on)}, ${pastDirections[direction]}.`;
  if (direction === "steady") return "It is steady.";
  if (direction === "improving") return `It is getting better. ${faults} are becoming rarer.`;
  return failing
    ? `It is getting worse. At this pace it will be failing between ${day(failing.earliest)} and ${day(failing.latest)}. Such a forecast is right nine times in ten.`
    : `It is getting worse. ${faults} are becoming more common.`;
}
