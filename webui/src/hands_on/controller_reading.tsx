import type { VNode } from "preact";
import type { AxisTravel, ButtonAnswer, ControllerReading, Stick } from "../api/types";
import { ScoreRing, StateBadge } from "../components/health";
import { Facts } from "../components/page";
import { largestUsefulDeadZone } from "../fix/dead_zone";
import { plural } from "../format";
import { wordsFor } from "../parts";
import { percent } from "./figures";

function deadZoneOf({ dead_zone }: Stick): string {
  return dead_zone > largestUsefulDeadZone ? "None would help" : percent(dead_zone);
}

function StickPicture({ stick, isLive }: { stick: Stick; isLive: boolean }): VNode {
  const { name, thresholds } = wordsFor(stick.part);
  const rim = stick.rim.map((reach, i) => {
    const angle = (2 * Math.PI * i) / stick.rim.length;
    return `${(reach * Math.cos(angle)).toFixed(1)},${(reach * Math.sin(angle)).toFixed(1)}`;
  });
  const [x = 0, y = 0] = stick.now;
  return (
    <svg
      class={`stick ${stick.state}`}
      viewBox="-120 -120 240 240"
      role="img"
      aria-label={`${name}: how far it reached, and where it came to rest`}
    >
      <circle class="gate" r="100" />
      <polygon class="reached" points={rim.join(" ")} />
      <path class="axis" d="M-100 0H100M0 -100V100" />
      <circle class="centre" r={thresholds?.noisy} />
      {stick.rests_x.map((across, i) => (
        <circle class="rest" cx={100 * across} cy={100 * (stick.rests_y[i] ?? 0)} r="3.5" />
      ))}
      {isLive && <circle class="thumb" cx={100 * x} cy={100 * y} r="10" />}
    </svg>
  );
}

export function StickPictures({ reading }: { reading: ControllerReading }): VNode {
  return (
    <div class="sticks">
      {reading.sticks.map((stick) => (
        <div key={stick.part} class="stack">
          <StickPicture stick={stick} isLive={false} />
          <p class="quiet">{wordsFor(stick.part).name}</p>
        </div>
      ))}
    </div>
  );
}

export function StickFigures({ stick }: { stick: Stick }): VNode | null {
  const roundness = stick.square_gate ? ", since its gate is square by design" : "";
  const reach = ["left", "right", "up", "down"].map(
    (way, i) => `${percent(stick.reach[i] ?? 0)} ${way}`,
  );
  return stick.offset === null ? null : (
    <Facts
      items={[
        [
          "Rests off centre by",
          `${percent(stick.offset)}, and at worst ${percent(stick.worst_offset)}`,
        ],
        ["Dead zone to set", deadZoneOf(stick)],
        ["Resting places differ by", percent(stick.spread)],
        ["Trembles by", percent(stick.jitter)],
        ["Swings past the centre by", percent(stick.snapback ?? null)],
        ["Jumped by itself", stick.jumps === undefined ? "–" : plural(stick.jumps, "time")],
        ["Reach", reach.join(", ")],
        ["Off a true circle by", percent(stick.circularity_error) + roundness],
      ]}
    />
  );
}

function StickVerdict({ stick, hasAnswer }: { stick: Stick; hasAnswer?: boolean }): VNode {
  return (
    <div class="summary">
      <ScoreRing score={stick.score} state={stick.state} />
      <div>
        <StateBadge state={stick.score === null ? "not_applicable" : stick.state} />
        {(!hasAnswer || stick.score === null) && <p>{stick.advice}</p>}
      </div>
    </div>
  );
}

function Travel({ axis }: { axis: AxisTravel }): VNode {
  return (
    <div>
      <p>
        <strong>{axis.name}</strong> rests at {percent(axis.rest)} and went to{" "}
        {percent(axis.furthest)}, in {plural(axis.steps, "step")}.
        {Boolean(axis.jumps) && ` It jumped by itself ${plural(axis.jumps ?? 0, "time")}.`}
        {axis.sound === false && <strong class="refusal"> That is a fault.</strong>}
      </p>
      <progress aria-label={axis.name} value={axis.now} max="100" />
    </div>
  );
}

const answerSigns = { none: "", answered: " ✓", stuck: ": stuck", dead: ": dead", absent: "" };

export function ButtonChips({ buttons }: { buttons: ButtonAnswer[] }): VNode {
  const toneOf = ({ answer, chatters }: ButtonAnswer) =>
    answer === "none" ? "" : answer === "answered" && chatters === 0 ? "healthy" : "failing";
  return (
    <ul class="chips">
      {buttons
        .filter(({ answer }) => answer !== "absent")
        .map((one) => (
          <li key={one.code} class={`${toneOf(one)} ${one.down ? "down" : ""}`}>
            {one.name}
            {one.chatters > 0 ? ": counts twice" : answerSigns[one.answer]}
          </li>
        ))}
    </ul>
  );
}

export function ControllerView(props: {
  reading: ControllerReading;
  isLive: boolean;
  hasAnswer?: boolean;
}): VNode {
  const { reading, isLive, hasAnswer } = props;
  return (
    <>
      <div class={isLive ? "sticks" : "pair"}>
        {reading.sticks.map((stick) => (
          <section key={stick.part} class="stack">
            <h3>
              {wordsFor(stick.part).name}, let go {plural(stick.releases, "time")}
            </h3>
            <StickPicture stick={stick} isLive={isLive} />
            {!isLive && <StickVerdict stick={stick} hasAnswer={hasAnswer} />}
            {!isLive && <StickFigures stick={stick} />}
          </section>
        ))}
      </div>
      {reading.other_axes.length > 0 && (
        <p class="notice">
          This looks like a wheel or a flight stick. Its axes need not centre, so they get no
          verdict.
        </p>
      )}
      <div class="pair">
        {[...reading.triggers, ...reading.other_axes].map((axis) => (
          <Travel key={axis.name} axis={axis} />
        ))}
      </div>
      <ButtonChips buttons={reading.buttons} />
    </>
  );
}
