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
import { KeepRepair } from "./keep_repair";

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
    action.run(() =>
      call("PATCH", `/devices/${device.id}/repair`, { on: isOn, strength, confirm: true }),
    );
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

function LostSettings({ name }: { name: string }): VNode {
  return (
    <details>
      <summary>Has the mouse lost its speed or its button settings?</summary>
      <p>
        On Linux, the desktop now sees a copy of the mouse with the same name. Most desktops give it
        the same settings, but settings that you make by name may not reach it.
      </p>
      <ul>
        <li>
          <strong>Hyprland</strong> calls the copy by the mouse's name with <code>-1</code> at the
          end, as <code>hyprctl devices</code> shows. Copy the mouse's <code>device</code> section
          in your configuration, and give it that name.
        </li>
        <li>
          <strong>xinput</strong> refuses a name that two devices have. Put the settings into an{" "}
          <code>InputClass</code> section with <code>MatchProduct "{name}"</code>, in a file in{" "}
          <code>/etc/X11/xorg.conf.d</code>, and log in again. They then apply to both. Until then,
          use the copy's number from <code>xinput list</code>.
        </li>
      </ul>
    </details>
  );
}

/** Offers repair for a worn mouse, and once it is on, shows what it has done. */
export function RepairControls({ device }: { device: Device }): VNode {
  const [isAsked, setAsked] = useState(false);
  const change = useAction();
  const { on, text, since, parts, problem, strength, nodes } = device.repair;
  const { confirm_within_s, not_confirmed } = device.repair;
  const interruptions = Math.max(0, ...nodes.map((node) => node.interruptions));
  if (!on) {
    return (
      <>
        {not_confirmed && <p role="status">{text}</p>}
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
      {confirm_within_s !== null && <KeepRepair device={device} seconds={confirm_within_s} />}
      <p role="status">
        <strong>{text}</strong> {since && `You turned it on on ${day(since)}.`}
      </p>
      {problem && <ProblemNotice problem={problem} />}
      {!problem && interruptions > 0 && (
        <p>
          The computer was so busy that repair had to let go of the mouse{" "}
          {interruptions === 1 ? "once" : `${interruptions} times`}. That can end a drag.
        </p>
      )}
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
          change.run(() =>
            call("PATCH", `/devices/${device.id}/repair`, { on, strength: chosen, confirm: true }),
          )
        }
      />
      <Refused error={change.error} />
      <SwitchButton device={device} isOn={false} />
      <LostSettings name={device.product} />
    </>
  );
}

export function RepairPanel({ device }: { device: Device }): VNode | null {
  return device.retired || (device.ignored && !device.repair.on) ? null : (
    <Panel
      title="Repair in software"
      lead="Detent can drop this mouse's false ticks and clicks before your programs see them. The wear stays, and Detent goes on measuring it."
    >
      <RepairControls device={device} />
    </Panel>
  );
}
