import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, Part, RepairPreview, Strength } from "../api/types";
import { Choice } from "../components/choice";
import { Facts, Panel, Refused } from "../components/page";
import { ProblemNotice } from "../components/problem";
import { count, day, plural } from "../format";
import { isWheel, wordsFor } from "../parts";

export function isRepairable(part: Part): boolean {
  return ["wheel", "button"].includes(wordsFor(part).shape);
}

const strengths = [
  ["gentle", "Gentle"],
  ["normal", "Normal"],
  ["strong", "Strong"],
] as const;

const strengthHints: Record<Strength, string> = {
  gentle:
    "Gentle drops only turns that are too quick for a hand. Choose it if you play games with the wheel.",
  normal: "Normal also drops slower false ticks, and now and then a true one.",
  strong:
    "Strong drops the most false ticks, and can swallow the first tick when you turn the wheel round.",
};

/** Shown only while the wheel is one of the repaired parts. */
function StrengthChoice(props: {
  parts: { part: Part }[];
  value: Strength;
  onChange: (strength: Strength) => void;
}): VNode | null {
  const { parts, value, onChange } = props;
  return parts.some(({ part }) => isWheel(part)) ? (
    <>
      <div class="row">
        <span aria-hidden="true">Strength for the wheel</span>
        <Choice
          name="Strength for the wheel"
          options={strengths}
          value={value}
          onChange={onChange}
        />
      </div>
      <p class="quiet">{strengthHints[value]}</p>
    </>
  ) : null;
}

function SwitchButton(props: { device: Device; isOn: boolean; strength?: Strength }): VNode {
  const { device, isOn, strength } = props;
  const action = useAction();
  const turn = () =>
    action.run(() => call("PATCH", `/devices/${device.id}/repair`, { on: isOn, strength }));
  return (
    <>
      <div class="row">
        <button type="button" class={isOn ? "primary" : ""} onClick={turn}>
          {isOn ? "Turn repair on" : "Turn repair off"}
        </button>
      </div>
      <Refused error={action.error} />
    </>
  );
}

function Effect({ effect }: { effect: RepairPreview["parts"][number] }): VNode {
  const { name } = wordsFor(effect.part);
  const [unit, late] = isWheel(effect.part) ? ["tick", "tick"] : ["click", "release"];
  if (effect.events === 0) return <p>{name}: it was not used in the last week.</p>;
  return (
    <>
      <h3>
        {name}: what repair would have done to last week's {plural(effect.events, unit)}
      </h3>
      <Facts
        figures
        items={[
          [
            `False ${unit}s removed`,
            `${count(effect.false_removed)} of ${count(effect.false_events)}`,
          ],
          [`True ${unit}s lost`, `At most ${count(effect.true_lost)}`],
          [
            "Delay added",
            effect.delayed === 0
              ? "None"
              : `Up to ${Math.ceil(effect.longest_delay_ms)} ms, on ${plural(effect.delayed, late)}`,
          ],
        ]}
      />
    </>
  );
}

function Preview({ device }: { device: Device }): VNode {
  const [strength, setStrength] = useState<Strength>("normal");
  const { data, error } = useApi<RepairPreview>(
    `/devices/${device.id}/repair/preview?strength=${strength}`,
  );
  // The last figures stay while those for another strength are fetched, so the choice keeps the focus.
  const latest = useRef(data);
  latest.current = data ?? latest.current;
  const preview = latest.current;
  if (!preview) return <Refused error={error?.message} />;
  return (
    <>
      <StrengthChoice parts={preview.parts} value={strength} onChange={setStrength} />
      {preview.parts.map((effect) => (
        <Effect key={effect.part} effect={effect} />
      ))}
      <p class="quiet">{preview.warning}</p>
      {preview.problem ? (
        <ProblemNotice problem={preview.problem} />
      ) : (
        <SwitchButton device={device} isOn strength={strength} />
      )}
    </>
  );
}

/** Offers repair for a worn mouse, and once it is on, shows what it has done. */
export function RepairControls({ device }: { device: Device }): VNode {
  const [isAsked, setAsked] = useState(false);
  const change = useAction();
  const { on, text, since, parts, problem, strength } = device.repair;
  if (!on) {
    return (
      <>
        <div class="row">
          <button type="button" aria-expanded={isAsked} onClick={() => setAsked(!isAsked)}>
            Work around it
          </button>
        </div>
        {isAsked && <Preview device={device} />}
      </>
    );
  }
  return (
    <>
      <p role="status">
        <strong>{text}</strong> {since && `You turned it on on ${day(since)}.`}
      </p>
      {problem && <ProblemNotice problem={problem} />}
      <Facts
        items={parts.map(({ part, filtered, dropped, click_hold_ms }) => [
          wordsFor(part).name,
          `${count(dropped)} dropped${filtered ? "" : ", and no longer filtered"}${
            filtered && click_hold_ms ? `; a release waits ${click_hold_ms} ms` : ""
          }`,
        ])}
      />
      <StrengthChoice
        parts={parts}
        value={strength ?? "normal"}
        onChange={(chosen) =>
          change.run(() => call("PATCH", `/devices/${device.id}/repair`, { on, strength: chosen }))
        }
      />
      <Refused error={change.error} />
      <SwitchButton device={device} isOn={false} />
    </>
  );
}

export function RepairPanel({ device }: { device: Device }): VNode | null {
  return device.retired || device.ignored ? null : (
    <Panel
      title="Repair in software"
      lead="Detent can drop this mouse's false ticks and clicks before your programs see them. The wear stays, and Detent goes on measuring it."
    >
      <RepairControls device={device} />
    </Panel>
  );
}
