import type { VNode } from "preact";
import type { BrowserRateReading, PollingReading, Reading, TypingReading } from "../api/types";
import { Facts } from "../components/page";
import { compact, count, fixed, plural } from "../format";
import { Bars } from "./bars";
import { ChatterTable, ChatterVerdict } from "./chatter_reading";
import { ClickNotices, ClicksOverTime } from "./clicks_reading";
import { ButtonChips, ControllerView } from "./controller_reading";
import { figuresOf, hertz } from "./figures";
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

function KeysAtOnce({ most }: { most: number }): VNode {
  const keys = Array.from({ length: Math.max(12, most) }, (_, i) => i);
  return (
    <svg class="caps" viewBox={`0 0 ${40 * keys.length} 40`} aria-hidden="true">
      {keys.map((i) => (
        <rect
          key={i}
          class={i < most ? "down" : ""}
          x={40 * i + 2}
          y="2"
          width="34"
          height="34"
          rx="6"
        />
      ))}
    </svg>
  );
}

function rolloverNote(most: number): string {
  if (most < 2) return "Hold several keys down together.";
  if (most < 6) return "If you held more, the keyboard blocks some keys. Others may do better.";
  if (most === 6) return "Six is the limit of many USB keyboards. Some have a mode that lifts it.";
  return "That is more than the six that many USB keyboards stop at.";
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

export function chartOf(reading: Reading): VNode | null {
  if (reading.reading === "rollover") return <KeysAtOnce most={reading.most_held} />;
  if (reading.reading === "cpi") {
    const { slides = [reading.cpi] } = reading;
    return (
      <Bars
        title="The CPI of each slide"
        values={slides}
        above={(i) => fixed(slides[i] ?? 0, 0)}
        below={(i) => String(i + 1)}
      />
    );
  }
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
        i === histogram.length - 1 ? "more" : i % 9 === 0 ? `${count(i * bin_width)} ms` : undefined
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
  if (reading.reading === "clicks") return <ClickNotices clicks={reading} />;
  if (reading.reading === "rollover") {
    const most = reading.most_held;
    return <Headline text={`${plural(most, "key")} at once`} note={rolloverNote(most)} />;
  }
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
  const figures = figuresOf(reading);
  const isWheel = reading.reading === "wheel";
  // While the wheel is turning the page cannot scroll, so its chart comes first.
  return (
    <>
      {isWheel && isLive ? chartOf(reading) : verdictOf(reading, isDevice, hasAnswer)}
      {figures.length > 0 && <Facts figures items={figures} />}
      {!(isWheel && isLive) && chartOf(reading)}
      {reading.reading === "polling" && !isLive && <FreezeBars polling={reading} />}
      {isWheel && <WheelReadouts wheel={reading} />}
    </>
  );
}
