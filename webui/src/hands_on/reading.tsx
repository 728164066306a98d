import type { VNode } from "preact";
import type {
  BrowserRateReading,
  ClickReading,
  PollingReading,
  Reading,
  TypingReading,
} from "../api/types";
import { Facts } from "../components/page";
import { compact, fixed, plural } from "../format";
import { Bars } from "./bars";
import { ChatterTable, ChatterVerdict } from "./chatter_reading";
import { ButtonChips, ControllerView } from "./controller_reading";
import { cpsText, figuresOf, hertz } from "./figures";
import { WheelReadouts, WheelTrace, WheelVerdict } from "./wheel_reading";

function Headline({ text, note }: { text: string; note?: string | false }): VNode {
  return (
    <div>
      <p class="headline">{text}</p>
      {note && <p class="quiet">{note}</p>}
    </div>
  );
}

function rateHeadline(
  reading: PollingReading | BrowserRateReading | TypingReading,
  isDevice: boolean,
): VNode {
  if (reading.reading === "typing") {
    const note = "Peak and sustained describe your typing, not the keyboard.";
    if (!isDevice) return <p class="quiet">{note} Only the device can show its true rate.</p>;
    return (
      <Headline
        text={reading.nominal_hz ? hertz(reading.nominal_hz) : "Not enough evidence"}
        note={note}
      />
    );
  }
  if (reading.reading === "polling" ? reading.verdict === "too_slow" : reading.too_slow) {
    return (
      <Headline
        text="Move faster"
        note="The hand moved too slowly to fill every report, so no rate is given."
      />
    );
  }
  if (reading.reading === "browser_rate") {
    if (reading.hz === null) return <Headline text="Too few events" />;
    const bound = "A browser is too coarse to see every report, so the true rate may be higher.";
    return (
      <Headline
        text={`${reading.lower_bound ? "≥ " : ""}${hertz(reading.hz)}`}
        note={reading.lower_bound && bound}
      />
    );
  }
  if (reading.verdict === "too_few")
    return <Headline text="Too few reports" note="Keep it moving." />;
  return <Headline text={hertz(reading.measured_hz)} />;
}

function ClickVerdict({ clicks }: { clicks: ClickReading }): VNode {
  const { title, next_title, next_cps, progress } = clicks.standing;
  return (
    <>
      <div class="summary">
        <p class="headline">{cpsText(clicks.cps, next_cps)} CPS</p>
        <div class="grow">
          <p>
            <a href="#/tests/ranks">
              <strong>{title}</strong>
            </a>
            <span class="quiet">
              {next_cps !== null && ` · ${next_title} at ${fixed(next_cps, 2)}`}
            </span>
            {clicks.touch && <span class="quiet"> · by touch</span>}
          </p>
          <progress aria-label="The way to the next division" value={progress} />
        </div>
      </div>
      {clicks.unverified.length > 0 && (
        <p class="notice">
          <strong>Unverified</strong>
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

function ClicksOverTime({ clicks }: { clicks: ClickReading }): VNode {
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
      title={`Clicks in each ${step} s`}
      values={values}
      above={(i) => String(values[i])}
      below={(i) => ((i + 1) % every === 0 ? `${(i + 1) * step} s` : undefined)}
    />
  );
}

function FreezeBars({ polling }: { polling: PollingReading }): VNode | null {
  const { freeze_lengths_ms: lengths = [], freeze_ends_ms: ends = [] } = polling;
  const every = Math.ceil(lengths.length / 6);
  return lengths.length === 0 ? null : (
    <Bars
      title="Freezes in ms, and when they came"
      values={lengths}
      above={(i) => fixed(lengths[i] ?? 0, 0)}
      below={(i) => (i % every === 0 ? `${fixed((ends[i] ?? 0) / 1000, 1)} s` : undefined)}
    />
  );
}

function chartOf(reading: Reading): VNode | null {
  if (reading.reading === "chatter") return <ChatterTable reading={reading} />;
  if (reading.reading === "clicks") return <ClicksOverTime clicks={reading} />;
  if (reading.reading === "wheel") return <WheelTrace trace={reading.trace} />;
  if (reading.reading === "reaction") {
    const { times } = reading;
    return (
      <Bars
        title="Attempts"
        values={times}
        above={(i) => `${fixed(times[i] ?? 0, 0)} ms`}
        below={(i) => String(i + 1)}
      />
    );
  }
  if (reading.reading !== "polling" || !reading.intervals) return null;
  const { histogram, bin_width } = reading.intervals;
  return (
    <Bars
      title="Intervals, on a logarithmic count"
      values={histogram.map(Math.log1p)}
      above={(i) => (histogram[i] ? compact(histogram[i]) : undefined)}
      below={(i) =>
        i === histogram.length - 1
          ? "more"
          : i % 9 === 0
            ? `${+(i * bin_width).toFixed(3)} ms`
            : undefined
      }
    />
  );
}

function verdictOf(
  reading: Exclude<Reading, { reading: "controller" }>,
  isDevice: boolean,
  hasAnswer: boolean,
): VNode {
  if (reading.reading === "buttons") return <ButtonChips buttons={reading.buttons} />;
  if (reading.reading === "cpi") return <Headline text={`${fixed(reading.cpi, 0)} CPI`} />;
  if (reading.reading === "wheel") return <WheelVerdict wheel={reading} hasAnswer={hasAnswer} />;
  if (reading.reading === "chatter")
    return <ChatterVerdict reading={reading} hasAnswer={hasAnswer} />;
  if (reading.reading === "clicks") return <ClickVerdict clicks={reading} />;
  if (reading.reading === "reaction") {
    return (
      <Headline
        text={`${fixed(reading.mean, 0)} ms`}
        note="This includes roughly 20–30 ms of display and input delay."
      />
    );
  }
  return rateHeadline(reading, isDevice);
}

export function ReadingView(props: {
  reading: Reading;
  isDevice: boolean;
  isLive: boolean;
  /** The next step is given above it, so the reading gives none of its own. */
  hasAnswer?: boolean;
}): VNode {
  const { reading, isDevice, isLive, hasAnswer = false } = props;
  if (reading.reading === "controller")
    return <ControllerView reading={reading} isLive={isLive} hasAnswer={hasAnswer} />;
  const isWheel = reading.reading === "wheel";
  // While the wheel is turning the page cannot scroll, so its chart comes first.
  return (
    <>
      {isWheel && isLive ? chartOf(reading) : verdictOf(reading, isDevice, hasAnswer)}
      <Facts figures items={figuresOf(reading)} />
      {!(isWheel && isLive) && chartOf(reading)}
      {reading.reading === "polling" && !isLive && <FreezeBars polling={reading} />}
      {isWheel && <WheelReadouts wheel={reading} />}
    </>
  );
}
