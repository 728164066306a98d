import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, Part, RepairChange, RepairPreview, Strength } from "../api/types";
import { Choice } from "../components/choice";
import { Details, Facts, Panel, Refused } from "../components/page";
import { ProblemNotice } from "../components/problem";
import { needsFixing } from "../devices";
import { count, day, plural } from "../format";
import { isWheel, wordsFor } from "../parts";
import { Allow } from "./allow";
import { KeepRepair } from "./keep_repair";
import { PartPicker, PartsAndHolds } from "./repair_parts";

export function isRepairable(part: Part): boolean {
  return ["wheel", "left", "right", "middle", "back", "forward", "keys"].includes(part);
}

/** If this turns repair on, the owner is then asked to keep it. */
export function changeRepair(device: Device, change: RepairChange): Promise<unknown> {
  return call("PATCH", `/devices/${device.id}/repair`, { on: true, confirm: true, ...change });
}

const strengths = [
  ["gentle", "Gentle"],
  ["normal", "Normal"],
  ["strong", "Strong"],
] as const;

const strengthHints: Record<Strength, [wheel: string, others: string]> = {
  gentle: [
    "Gentle drops only turns that are too quick for a hand. Choose it if you play games with the wheel.",
    "Gentle drops only very quick bounces. Choose it if repair swallows presses that you meant.",
  ],
  normal: [
    "Normal also drops slower false ticks, and now and then a true one.",
    "Normal drops most bounces, and very seldom a press that you meant.",
  ],
  strong: [
    "Strong drops the most false ticks, and can swallow the first tick when you turn the wheel round.",
    "Strong also drops slow bounces, and can join two very quick presses.",
  ],
};

function StrengthChoice(props: {
  isForWheel: boolean;
  value: Strength;
  onChange: (strength: Strength) => void;
}): VNode {
  const { isForWheel, value, onChange } = props;
  const name = isForWheel ? "Strength for the wheel" : "Strength";
  return (
    <>
      <div class="row">
        <span aria-hidden="true">{name}</span>
        <Choice name={name} options={strengths} value={value} onChange={onChange} />
      </div>
      <p class="quiet">{strengthHints[value][isForWheel ? 0 : 1]}</p>
    </>
  );
}

export function TurnOnButton(props: {
  device: Device;
  role: string;
  isFocused?: boolean;
  onClick: () => Promise<unknown>;
}): VNode {
  return <Allow {...props} label="Allow it and turn repair on" labelOnceAllowed="Turn repair on" />;
}

function Effect({ effect }: { effect: RepairPreview["parts"][number] }): VNode {
  const { name } = wordsFor(effect.part);
  const [unit, late] = isWheel(effect.part) ? ["tick", "tick"] : ["click", "release"];
  if (effect.events === 0) return <p>{name}: it has not been used lately.</p>;
  return (
    <>
      <h3>
        {name}: what repair would have done to your last {plural(effect.events, unit)}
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

function Preview({ device, part }: { device: Device; part: Part }): VNode {
  const isKeys = part === "keys";
  // The daemon takes the parts that show wear by itself.
  const isKnown = needsFixing(device.health.find((health) => health.part === part));
  const [parts, setParts] = useState(isKeys || isKnown ? [] : [part]);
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
      {isKeys && (
        <>
          <p>Repair filters the keys that were seen to type twice, and any that you add here.</p>
          <PartPicker isKeys parts={parts} onChange={setParts} />
        </>
      )}
      <StrengthChoice
        isForWheel={[{ part }, ...preview.parts].some((one) => isWheel(one.part))}
        value={strength}
        onChange={setStrength}
      />
      {preview.parts.map((effect) => (
        <Effect key={effect.part} effect={effect} />
      ))}
      <p class="quiet">{preview.warning}</p>
      <TurnOnButton
        device={device}
        role={isKeys ? "keyboard" : "mouse"}
        onClick={() => changeRepair(device, { strength, parts })}
      />
    </>
  );
}

function LostSettings({ name }: { name: string }): VNode {
  return (
    <Details label="Has it lost its speed, its layout or other settings?">
      <p>
        On Linux, the desktop now sees a copy of the device with the same name. Most desktops give
        it the same settings, but settings that you make by name may not reach it.
      </p>
      <ul>
        <li>
          <strong>Hyprland</strong> calls the copy by the device's name with <code>-1</code> at the
          end, as <code>hyprctl devices</code> shows. Copy its <code>device</code> section in your
          configuration, and give it that name.
        </li>
        <li>
          <strong>xinput</strong> refuses a name that two devices have. Put the settings into an{" "}
          <code>InputClass</code> section with <code>MatchProduct "{name}"</code>, in a file in{" "}
          <code>/etc/X11/xorg.conf.d</code>, and log in again. They then apply to both. Until then,
          use the copy's number from <code>xinput list</code>.
        </li>
        <li>
          A layout from <strong>setxkbmap</strong> or <strong>xmodmap</strong> has to be set again.
        </li>
      </ul>
    </Details>
  );
}

/** What a repair that is on has done, and the ways to change it. */
export function RunningRepair(props: {
  device: Device;
  /** The strength is for these, if they are given. */
  parts?: Part[];
  onKept?: () => Promise<unknown>;
  children?: ComponentChildren;
}): VNode {
  const { device, parts: meant = [], onKept, children } = props;
  const action = useAction();
  const change = (body: RepairChange) => action.run(() => changeRepair(device, body));
  const { text, since, parts, problem, nodes, confirm_within_s, paused } = device.repair;
  const interruptions = Math.max(0, ...nodes.map((node) => node.interruptions));
  const filtered = parts.filter((one) => one.filtered);
  const leading = filtered.find(({ part }) => meant.includes(part)) ?? filtered[0];
  const stillMeant = meant.filter((one) => filtered.some(({ part }) => part === one));
  return (
    <>
      {confirm_within_s !== null && (
        <KeepRepair device={device} seconds={confirm_within_s} onKept={onKept} />
      )}
      {children}
      <p role="status">
        <strong>{text}</strong> {since && `You turned it on on ${day(since)}.`}
      </p>
      {problem && <ProblemNotice problem={problem} />}
      {!problem && interruptions > 0 && (
        <p>
          The computer was so busy that repair had to let go{" "}
          {interruptions === 1 ? "once" : `${interruptions} times`}. That can end a drag.
        </p>
      )}
      {parts.length > 1 && (
        <Facts
          items={parts.map(({ name, filtered, dropped }) => [
            name,
            `${count(dropped)} dropped${filtered ? "" : ", and no longer filtered"}`,
          ])}
        />
      )}
      {leading && (
        <StrengthChoice
          isForWheel={isWheel(leading.part)}
          value={leading.strength}
          onChange={(strength) => change({ strength, parts: stillMeant })}
        />
      )}
      <div class="row">
        <button type="button" onClick={() => change({ on: false })}>
          Turn repair off
        </button>
        {paused && (
          <button
            type="button"
            onClick={() => action.run(() => call("PATCH", "/repair", { paused: false }))}
          >
            End the pause
          </button>
        )}
      </div>
      <Refused error={action.error} />
      <Details label="Choose the parts and their holds">
        <PartsAndHolds device={device} onChange={(body) => changeRepair(device, body)} />
      </Details>
      <LostSettings name={device.product} />
    </>
  );
}

/** Offers repair for a part, and once that is on, shows what it has done. */
export function RepairControls({ device, part }: { device: Device; part: Part }): VNode {
  const [isAsked, setAsked] = useState(false);
  const { on, text, not_confirmed } = device.repair;
  if (on) return <RunningRepair device={device} />;
  return (
    <>
      {not_confirmed && <p role="status">{text}</p>}
      <div class="row">
        <button type="button" aria-expanded={isAsked} onClick={() => setAsked(!isAsked)}>
          Work around it
        </button>
      </div>
      {isAsked && <Preview device={device} part={part} />}
    </>
  );
}

export function RepairPanel({ device, part }: { device: Device; part: Part }): VNode | null {
  return device.retired || (device.ignored && !device.repair.on) ? null : (
    <Panel
      title="Repair in software"
      lead="Detent can drop false ticks, clicks and key presses before your programs see them. The wear stays, and Detent goes on measuring it."
    >
      <RepairControls device={device} part={part} />
    </Panel>
  );
}
