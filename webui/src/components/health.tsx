import type { VNode } from "preact";
import type { Device, Health } from "../api/types";
import { count, fixed, label } from "../format";
import { rateName, stateName, type Tone, toneOf, wordsFor } from "../parts";
import { Icon } from "./icon";
import { Facts } from "./page";

export function StateBadge(
  props: Pick<Health, "state" | "question"> & { verdict?: Health["verdict"] },
): VNode {
  const { state, question } = props;
  const tone = toneOf(props);
  return (
    <span class={`badge ${tone}`}>
      <Icon name={tone} />
      {stateName(state, question)}
      {tone === "calm" && ", and repaired"}
    </span>
  );
}

const captureLabels: Record<Device["capture"], string> = {
  live: "Watching",
  unplugged: "Unplugged",
  no_access: "No access",
  silent: "No input",
  ignored: "Connected",
};

export function CaptureTag({ device }: { device: Device }): VNode {
  // Having no access to a keyboard is how it should be.
  const capture = device.capture === "no_access" && !device.problem ? "ignored" : device.capture;
  let text = captureLabels[capture];
  // What is watched is left alone only during a pause.
  const isUsed = device.kind !== "controller" && device.health.some((health) => health.uses > 0);
  if (device.capture === "ignored" && (device.kind === "mouse" || isUsed)) text = "Paused";
  if (device.capture === "ignored" && device.remapping) text = captureLabels.ignored;
  if (device.ignored) text = "Ignored";
  return <span class={`capture ${capture}`}>{device.retired ? "Retired" : text}</span>;
}

export function ScoreRing({ score, state }: { score: number | null; state: Tone }): VNode {
  return (
    <svg
      class={`ring ${state}`}
      viewBox="0 0 100 100"
      role="img"
      aria-label={score === null ? "No score" : `Score ${score} of 100`}
    >
      <circle cx="50" cy="50" r="44" />
      {score !== null && (
        <circle
          class="arc"
          cx="50"
          cy="50"
          r="44"
          pathLength={100}
          stroke-dasharray={`${score} 100`}
        />
      )}
      <text x="50" y="51">
        {score ?? "–"}
      </text>
    </svg>
  );
}

export function PartTotals({ health }: { health: Health }): VNode {
  const { use, fault } = wordsFor(health.part, health.kinds);
  return (
    <Facts
      figures
      items={[
        [`${label(use[1])} so far`, count(health.uses)],
        [`${label(fault[1])} so far`, count(health.faults)],
        [
          `${rateName(health.part, health.kinds)}, in recent use`,
          health.recent_rate === null ? "–" : fixed(health.recent_rate, 1),
        ],
      ]}
    />
  );
}

/** The ring, the state and what it means. */
export function HealthSummary({ health }: { health: Health }): VNode {
  const known = health.last_known;
  if (health.verdict.relief) {
    return (
      <div class="summary">
        <ScoreRing score={health.score} state="calm" />
        <div>
          <p class="advice">{health.verdict.relief}</p>
          <p class="quiet">
            {health.symptom ? `Without repair, ${health.symptom}.` : `${health.verdict.headline}.`}
          </p>
        </div>
      </div>
    );
  }
  return (
    <div class="summary">
      <ScoreRing score={health.score} state={toneOf(health)} />
      <div>
        <StateBadge state={health.state} question={health.question} />
        {health.verdict.fault && (
          <p>
            <strong>{health.verdict.headline}.</strong>
          </p>
        )}
        <p>
          {known
            ? `Detent cannot read ${wordsFor(health.part).it} now. The last score was ${known.score}.`
            : health.symptom
              ? `${label(health.symptom)}.`
              : health.verdict.meaning}
        </p>
      </div>
    </div>
  );
}
