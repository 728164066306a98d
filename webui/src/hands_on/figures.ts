import type {
  ButtonAnswer,
  ControllerReading,
  PollingReading,
  Reading,
  Result,
  TestKind,
  WheelReading,
} from "../api/types";
import { largestUsefulDeadZone } from "../fix/dead_zone";
import { count, fixed, label, plural } from "../format";

export type Figure = [name: string, value: string];

export const testNames: Record<TestKind, string> = {
  wheel: "Wheel test",
  polling: "Polling rate",
  clicks: "Click speed",
  reaction: "Reaction time",
  switches: "Switch test",
  keys: "Key test",
  controller: "Controller test",
  buttons: "Button check",
  cpi: "True CPI",
  rollover: "Keys at once",
  checkup: "Check-up",
  hands_off: "Hands-off watch",
};

/** As it reads in a sentence: "the polling rate test". */
export function theTest(kind: TestKind): string {
  const name = testNames[kind].toLowerCase();
  return /test|check|watch/.test(name) ? `the ${name}` : `the ${name} test`;
}

export function hertz(value: number | null, digits = 0): string {
  return value === null ? "–" : `${fixed(value, digits)} Hz`;
}

/** Two decimals, but never rounded up to where the next division begins. */
export function cpsText(cps: number, nextCps?: number | null): string {
  return fixed(Math.min(cps, Math.ceil(100 * (nextCps ?? Infinity) - 1.001) / 100), 2);
}

export function metresASecond(countsAMillisecond: number, cpi: number): number {
  return (25.4 * countsAMillisecond) / cpi;
}

/** Rounded down, so that no figure seems to have reached a threshold that it is still below. */
export function percent(value: number | null): string {
  return value === null ? "–" : `${fixed(Math.floor(value + 0.05), 0)}%`;
}

export function valueText(kind: TestKind, value: number | null, nextCps?: number | null): string {
  if (value === null) return "–";
  if (kind === "clicks") return `${cpsText(value, nextCps)} CPS`;
  if (kind === "hands_off") return `${fixed(value, 0)} min`;
  if (kind === "cpi") return `${fixed(value, 0)} CPI`;
  if (kind === "rollover") return plural(Math.round(10 * value) / 10, "key");
  if (kind === "buttons") return `${value} answered`;
  if (kind === "reaction") return `${fixed(value, 0)} ms`;
  return kind === "polling" ? hertz(value) : `${fixed(value, 0)} of 100`;
}

export function outcomeText(result: Result): string {
  const { kind, value, typing_peak_hz: peak, typing_sustained_hz: sustained } = result;
  if (result.has_verdict)
    return (result.lower_bound ? "≥ " : "") + valueText(kind, value, result.next_cps);
  if (peak !== null) return `Typing peak ${hertz(peak, 1)}, sustained ${hertz(sustained, 1)}`;

  if (kind !== "wheel") return "No verdict";
  if (value !== null) return "Quick screen, no verdict";
  return result.variant === "free" ? "No grade" : "Incomplete";
}

/** A stored result in a few words, with all that qualifies it. */
export function resultText(result: Result): string {
  return outcomeText(result) + (result.verified ? "" : ", unverified");
}

/** Such as "Guided" or "5 s, touch". Undefined for a test that has only one variant. */
export function variantText({ kind, variant }: Result): string | undefined {
  if (variant === "rest") return "Seen at rest, with no test";
  if (variant === "step") return "In a check-up";
  if (kind === "clicks") return variant.replace("s", " s").replace("-", ", ");
  return kind === "wheel" || kind === "polling" ? label(variant) : undefined;
}

export function mainReading({ readings }: Pick<Result, "readings">): Reading | undefined {
  return readings?.device ?? readings?.browser ?? undefined;
}

const wheelTypes = {
  notched: "Notched",
  free_spin: "Free-spin",
  high_resolution: "High-resolution",
} as const;

function wheelFigures(wheel: WheelReading): Figure[] {
  return [
    ["Score", String(wheel.score ?? "–")],
    // A quick screen is no verdict, so it has no grade.
    ["Grade", (wheel.confidence !== "low" && wheel.grade) || "None"],
    ["Confidence", label(wheel.confidence)],
    ["Wheel", wheelTypes[wheel.type]],
    ["Events", count(wheel.events)],
    ["Reversed", count(wheel.reversed_events)],
    ["Seconds", fixed(wheel.seconds, 1)],
  ];
}

function pollingFigures({
  nominal_hz,
  measured_hz,
  reports,
  missed,
  lost,
  intervals,
  freezes,
  longest_freeze_ms: longest,
}: PollingReading): Figure[] {
  const frozen: Figure[] = typeof freezes === "number" ? [["Freezes", count(freezes)]] : [];
  if (longest) frozen.push(["Longest freeze", `${fixed(longest, 0)} ms`]);
  if (!intervals) return [["Reports", count(reports)], ...(longest ? frozen : [])];
  const ms = (value: number) => `${fixed(value, 3)} ms`;
  return [
    ["Nominal", nominal_hz === null ? "Not standard" : hertz(nominal_hz)],
    ["Measured", hertz(measured_hz, 1)],
    ["Jitter", ms(intervals.jitter)],
    ["1st percentile", ms(intervals.p1)],
    ["Median", ms(intervals.median)],
    ["99th percentile", ms(intervals.p99)],
    ["Longest", ms(intervals.longest)],
    ["Reports", count(reports)],
    ["Missed", count(missed)],
    ["Lost by Detent", count(lost)],
    ...frozen,
  ];
}

/** How well a mouse's sensor followed the hand. None for any other reading. */
export function trackingFigures(reading: Reading, cpi?: number): Figure[] {
  if (reading.reading !== "polling" || !reading.tracking) return [];
  const { top_speed: top, lost_track, jumps } = reading.tracking;
  const times = (value: number) => (value === 0 ? "Never" : plural(value, "time"));
  let speed = top === null ? "–" : `${fixed(top, 1)} counts a ms`;
  if (top !== null && cpi) {
    const inches = fixed((1000 * top) / cpi, 0);
    speed = `${fixed(metresASecond(top, cpi), 2)} m/s (${inches} IPS) at ${count(cpi)} CPI`;
  }
  return [
    ["Top speed tracked", speed],
    ["Lost track", times(lost_track)],
    ["Jumped", times(jumps)],
  ];
}

function cpiFigures(reading: Extract<Reading, { reading: "cpi" }>): Figure[] {
  const figures: Figure[] = [
    ["Counts", count(reading.counts)],
    ["Millimetres", count(reading.millimetres)],
  ];
  if (!reading.set_cpi) return figures;
  const off = (reading.cpi / reading.set_cpi - 1).toLocaleString(undefined, {
    style: "percent",
    signDisplay: "exceptZero",
    maximumFractionDigits: 1,
  });
  return [["Set to", `${count(reading.set_cpi)} CPI`], ["Off by", off], ...figures];
}

function padButtonFigures(buttons: ButtonAnswer[]): Figure[] {
  const those = (is: (button: ButtonAnswer) => boolean) =>
    buttons
      .filter(is)
      .map(({ name }) => name)
      .join(", ") || "None";
  if (buttons.length === 0) return [];
  return [
    ["Dead buttons", those(({ answer }) => answer === "dead")],
    ["Stuck buttons", those(({ answer }) => answer === "stuck")],
    ["Buttons that count twice", those(({ chatters }) => chatters > 0)],
    ["Buttons not tested", those(({ answer }) => answer === "none" || answer === "absent")],
  ];
}

function controllerFigures({ sticks, triggers, buttons }: ControllerReading): Figure[] {
  const jumpsOf = (jumps?: number) => (jumps === undefined ? "–" : count(jumps));
  const ofSticks = sticks.flatMap((stick): Figure[] => {
    const [name, zone] = [label(stick.part), stick.dead_zone];
    if (stick.offset === null) return [];
    return [
      [`${name}, off centre by`, percent(stick.offset)],
      [
        `${name}, dead zone to set`,
        zone > largestUsefulDeadZone ? "None would help" : percent(zone),
      ],
      [`${name}, shortest reach`, percent(Math.min(...stick.reach))],
      [`${name}, swings past the centre by`, percent(stick.snapback ?? null)],
      [`${name}, jumps`, jumpsOf(stick.jumps)],
    ];
  });
  const ofTriggers = triggers.flatMap(({ name, rest, furthest, jumps, ...trigger }): Figure[] => {
    const remark = trigger.sound === null ? ", not tested" : ", too short";
    return [
      [`${name}, goes to`, percent(furthest) + (trigger.pulled_fully ? "" : remark)],
      [`${name}, rests at`, percent(rest)],
      [`${name}, jumps`, jumpsOf(jumps)],
    ];
  });
  return [...ofSticks, ...ofTriggers, ...padButtonFigures(buttons)];
}

/** A reading's numbers, for showing it and for comparing it with another. */
export function figuresOf(reading: Reading): Figure[] {
  switch (reading.reading) {
    case "wheel":
      return wheelFigures(reading);
    case "polling":
      return pollingFigures(reading);
    case "browser_rate":
      return [
        ["Rate", (reading.lower_bound && reading.hz !== null ? "≥ " : "") + hertz(reading.hz)],
        ["Events", count(reading.events)],
      ];
    case "typing":
      return [
        ["Presses", count(reading.presses)],
        ["Typing peak", hertz(reading.peak_hz, 1)],
        ["Typing sustained", hertz(reading.sustained_hz, 1)],
      ];
    case "clicks":
      return [
        ["Clicks", count(reading.clicks)],
        // An earlier release counted for a moment longer than the whole seconds.
        ["Seconds", reading.seconds.toLocaleString(undefined, { maximumFractionDigits: 5 })],
        ["Clicks a minute", count(Math.round(10 * reading.cpm) / 10)],
      ];
    case "chatter":
      return [
        ["Presses", count(reading.presses)],
        ["Counted twice", count(reading.chatters)],
        [
          "Debounce time that hides them",
          reading.debounce_ms === null ? "–" : `${reading.debounce_ms} ms`,
        ],
      ];
    case "buttons":
      return [
        ["Answered", `${reading.answered} of ${reading.expected}`],
        ["Most at once", count(reading.most_held)],
      ];
    case "cpi":
      return cpiFigures(reading);
    case "rollover":
      return [];
    case "controller":
      return controllerFigures(reading);
    case "reaction":
      return [
        ["Mean", `${fixed(reading.mean, 0)} ms`],
        ["Median", `${fixed(reading.median, 0)} ms`],
        ["Best", `${fixed(reading.best, 0)} ms`],
        ["Early presses", count(reading.early)],
      ];
  }
}
