import type { VNode } from "preact";
import type { ClickReading } from "../api/types";
import { count, plural } from "../format";
import { Bars } from "./bars";
import { cpsText } from "./figures";

function nextDivision({ clicks, seconds, standing }: ClickReading): string {
  if (standing.next_cps === null) return "There is no higher rank.";
  // The threshold has three decimals, so it may be rounded up.
  const needed = Math.ceil((standing.next_cps - 0.0005) * Math.round(seconds)) - clicks;
  return `${plural(Math.max(1, needed), "more click")} would reach ${standing.next_title}.`;
}

/** As large as the clicking area, with nothing to press, since late clicks land on it. */
export function ClickScore({ clicks }: { clicks: ClickReading }): VNode {
  const { title, next_cps, progress } = clicks.standing;
  return (
    <section class="pad target score" aria-label="Score">
      <div role="status">
        <p class="headline">{cpsText(clicks.cps, next_cps)} CPS</p>
        <p class="rank">{title}</p>
      </div>
      {clicks.unverified.length > 0 && <span class="badge noisy">Unverified</span>}
      <progress aria-label="The way to the next division" value={progress} />
      <p class="quiet">
        {nextDivision(clicks)} {clicks.touch && "This was done by touch."}
      </p>
    </section>
  );
}

export function ClickNotices({ clicks }: { clicks: ClickReading }): VNode {
  return (
    <>
      {clicks.unverified.length > 0 && (
        <p class="notice">
          <strong>Why it is unverified</strong>
          {clicks.unverified.map(({ message }) => message).join(" ")}
        </p>
      )}
      {clicks.chatter > 0 && (
        <p class="notice">
          {plural(clicks.chatter, "press", "presses")} came within 25 ms of a release, which looks
          like a worn switch.
        </p>
      )}
    </>
  );
}

export function ClicksOverTime({ clicks }: { clicks: ClickReading }): VNode {
  const nominal = Math.round(clicks.clicks / clicks.nominal_cps);
  const step = nominal <= 2 ? 0.25 : nominal <= 30 ? 1 : 5;
  const values = new Array<number>(nominal / step).fill(0);
  for (const ms of clicks.times) {
    const slot = Math.min(values.length - 1, Math.floor(ms / 1000 / step));
    values[slot] = (values[slot] ?? 0) + 1;
  }
  const every = Math.ceil(values.length / 10);
  return (
    <Bars
      title={`Clicks in each ${count(step)} s`}
      values={values}
      above={(i) => String(values[i])}
      below={(i) => ((i + 1) % every === 0 ? `${count((i + 1) * step)} s` : undefined)}
    />
  );
}
