import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, Part, RepairChange, RepairPreview, Strength } from "../api/types";
import { Details, Facts, Panel, Refused } from "../components/page";
import { ProblemNotice } from "../components/problem";
import { needsFixing } from "../devices";
import { count, day, plural } from "../format";
import { isWheel, wordsFor } from "../parts";
import { Allow } from "./allow";
import { KeepRepair } from "./keep_repair";
import { isKey, PartPicker, PartsAndWaits } from "./repair_parts";
import { SavedStrength, StrengthChoice } from "./repair_strength";
import { SwitchOff } from "./switch_off";

export function isRepairable(part: Part): boolean {
  return ["wheel", "left", "right", "middle", "back", "forward", "keys"].includes(part);
}

/** If this turns repair on, the owner is then asked to keep it. */
export function changeRepair(device: Device, change: RepairChange): Promise<unknown> {
  return call("PATCH", `/devices/${device.id}/repair`, { on: true, confirm: true, ...change });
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
  const [unit, stopped, missed] = isWheel(effect.part)
    ? ["step", "Jumps stopped", "Steps that you meant, and lost"]
    : ["click", "False clicks stopped", "Clicks that you meant, and lost"];
  if (effect.events === 0) return <p>{name}: it has not been used lately.</p>;
  return (
    <>
      <h3>
        {name}: what repair would have done to your last {plural(effect.events, unit)}
      </h3>
      <Facts
        figures
        items={[
          [stopped, `${count(effect.false_removed)} of ${count(effect.false_events)}`],
          [missed, `At most ${count(effect.true_lost)}`],
          [
            "Delay added",
            effect.delayed === 0
              ? "None"
              : `Up to ${Math.ceil(effect.longest_delay_ms)} ms, ${plural(effect.delayed, "time")}`,
          ],
        ]}
      />
    </>
  );
}

function Preview({ device, part }: { device: Device; part: Part }): VNode {
  const isKeys = part === "keys";
  const [keys, setKeys] = useState<Part[]>([]);
  const [strength, setStrength] = useState<Strength>("normal");
  const { data, error } = useApi<RepairPreview>(
    `/devices/${device.id}/repair/preview?strength=${strength}&part=${part}`,
  );
  // The last figures stay while those for another strength are fetched, so the choice keeps the focus.
  const latest = useRef(data);
  latest.current = data ?? latest.current;
  const preview = latest.current;
  if (!preview) return <Refused error={error?.message} />;
  const isKnown = needsFixing(device.health.find((health) => health.part === part));
  return (
    <>
      {isKeys && (
        <>
          <p>
            {isKnown
              ? "Repair looks after the keys that Detent has seen misbehave. You can add others."
              : "Choose the key that misbehaves."}
          </p>
          <PartPicker isKeys parts={keys} onChange={setKeys} />
        </>
      )}
      <StrengthChoice part={part} value={strength} onChange={setStrength} />
      {preview.parts.map((effect) => (
        <Effect key={effect.part} effect={effect} />
      ))}
      <p class="quiet">{preview.warning}</p>
      <TurnOnButton
        device={device}
        role={isKeys ? "keyboard" : "mouse"}
        onClick={() => changeRepair(device, { strength, parts: isKeys ? keys : [part] })}
      />
    </>
  );
}

function LostSettings({ name }: { name: string }): VNode {
  return (
    <Details label="If the pointer speed or the keyboard layout has changed">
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

function stoppedBy(one: Device["repair"]["parts"][number]): string {
  const many = isKey(one.part)
    ? plural(one.dropped, "false press", "false presses")
    : plural(one.dropped, isWheel(one.part) ? "jump" : "false click");
  return `${many} stopped${one.filtered ? "" : ". It is no longer repaired."}`;
}

/** What a repair that is on has done, and the ways to change it. */
export function RunningRepair(props: {
  device: Device;
  /** The strength is for these. "keys" stands for all the repaired keys. */
  parts: Part[];
  onKept?: () => Promise<unknown>;
  children?: ComponentChildren;
}): VNode {
  const { device, parts: meant, onKept, children } = props;
  const action = useAction();
  const change = (body: RepairChange) => action.run(() => changeRepair(device, body));
  const { text, since, problem, nodes, confirm_within_s, paused } = device.repair;
  const parts = device.repair.parts.filter((one) => !one.switched_off);
  const interruptions = Math.max(0, ...nodes.map((node) => node.interruptions));
  const isMeant = (part: Part) => meant.includes(part) || (isKey(part) && meant.includes("keys"));
  const own = parts.filter((one) => one.filtered && isMeant(one.part));
  const left = meant.find(
    (part) =>
      part !== "keys" &&
      !isKey(part) &&
      !device.repair.parts.some((one) => one.part === part && one.filtered),
  );
  return (
    <>
      {confirm_within_s !== null && (
        <KeepRepair device={device} seconds={confirm_within_s} onKept={onKept} />
      )}
      {children}
      <p role="status">
        <strong>{text}</strong> {since && `It has been on since ${day(since)}.`}
      </p>
      {problem && <ProblemNotice problem={problem} />}
      {!problem && interruptions > 0 && (
        <p>
          The computer was so busy that repair had to stop for a moment{" "}
          {interruptions === 1 ? "once" : `${interruptions} times`}. That can end a drag.
        </p>
      )}
      {parts.length > 0 && <Facts items={parts.map((one) => [one.name, stoppedBy(one)])} />}
      {own[0] && (
        <SavedStrength
          key={meant.join()}
          part={own[0].part}
          value={own[0].strength}
          onChange={(strength) =>
            changeRepair(device, { strength, parts: own.map(({ part }) => part) })
          }
        />
      )}
      <div class="row">
        <button type="button" onClick={() => change({ on: false })}>
          Turn repair off
        </button>
        {left && (
          <button type="button" onClick={() => change({ parts: [left] })}>
            Repair the {wordsFor(left).name.toLowerCase()} too
          </button>
        )}
        <button
          type="button"
          onClick={() => action.run(() => call("PATCH", "/repair", { paused: !paused }))}
        >
          {paused ? "End the pause" : "Pause for an hour"}
        </button>
      </div>
      <Refused error={action.error} />
      <Details label="Choose what is repaired">
        <PartsAndWaits device={device} onChange={(body) => changeRepair(device, body)} />
      </Details>
      <LostSettings name={device.product} />
    </>
  );
}

function RepairOffer({ device, part }: { device: Device; part: Part }): VNode {
  const [isAsked, setAsked] = useState(false);
  const { text, not_confirmed } = device.repair;
  return (
    <>
      {not_confirmed && <p role="status">{text}</p>}
      <div class="row">
        <button type="button" aria-expanded={isAsked} onClick={() => setAsked(!isAsked)}>
          Set up repair
        </button>
      </div>
      {isAsked && <Preview key={part} device={device} part={part} />}
    </>
  );
}

/** Offers repair for a part, and once that is on, shows what it has done. */
export function RepairControls({ device, part }: { device: Device; part: Part }): VNode {
  return (
    <>
      {device.repair.on ? (
        <RunningRepair device={device} parts={[part]} />
      ) : (
        <RepairOffer device={device} part={part} />
      )}
      <SwitchOff device={device} isKeys={part === "keys"} isBelowRepair />
    </>
  );
}

export function RepairPanel({ device, part }: { device: Device; part: Part }): VNode | null {
  return device.retired || (device.ignored && !device.repair.on) ? null : (
    <Panel
      title="Repair"
      lead="Detent can stop jumps, false clicks and false key presses before your programs see them. The part stays worn, and Detent goes on measuring it."
    >
      <RepairControls device={device} part={part} />
    </Panel>
  );
}
