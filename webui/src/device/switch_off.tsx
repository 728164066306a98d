import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Device, Part } from "../api/types";
import { keysOf } from "../components/key_layouts";
import { Details, Refused } from "../components/page";
import { Allow } from "./allow";
import { KeepRepair } from "./keep_repair";
import { buttons, isKey, keyNames, nameOfPart } from "./repair_parts";

// A key floods the page when it has come for this long with no longer a pause.
const floodMs = 3000;
const longestPauseMs = 700;
const fewestFloodingPresses = 15;

/** The key that is typing by itself. While it does, it scrolls and presses nothing on this page. */
function useFloodingKey(isWanted: boolean): Part | undefined {
  const [flooding, setFlooding] = useState<Part>();
  useEffect(() => {
    if (!isWanted) return;
    let run = { code: "", since: 0, at: 0, presses: 0 };
    function onKey(event: KeyboardEvent): void {
      const { code, timeStamp: at } = event;
      if (code !== run.code || at - run.at > longestPauseMs)
        run = { code, since: at, at, presses: 0 };
      run = { ...run, at, presses: run.presses + 1 };
      if (at - run.since < floodMs || run.presses < fewestFloodingPresses) return;
      event.preventDefault();
      const key = keysOf().find(({ name }) => name === code);
      if (key) setFlooding(`key_${key.code}`);
    }
    addEventListener("keydown", onKey, { capture: true });
    return () => removeEventListener("keydown", onKey, { capture: true });
  }, [isWanted]);
  return flooding;
}

function switchPart(device: Device, part: Part, isOff: boolean): Promise<unknown> {
  const change = { on: true, confirm: true, parts: [part], switched_off: isOff };
  return call("PATCH", `/devices/${device.id}/repair`, change);
}

function SwitchOffButton({ device, part }: { device: Device; part: Part }): VNode {
  const name = isKey(part) ? nameOfPart(part) : `the ${nameOfPart(part).toLowerCase()}`;
  return (
    <>
      <Allow
        device={device}
        role={isKey(part) ? "keyboard" : "mouse"}
        label={`Allow it and switch ${name} off`}
        labelOnceAllowed={`Switch ${name} off`}
        onClick={() => switchPart(device, part, true)}
      />
      {isKey(part) && (
        <p class="quiet">
          It is then off while the screen is locked too. If your password needs it, use another
          keyboard or the one on the screen.
        </p>
      )}
    </>
  );
}

/** Switches a key, a button or the wheel off, and on again. It needs no keyboard. */
export function SwitchOff(props: {
  device: Device;
  isKeys: boolean;
  isOpen?: boolean;
  /** What is above it already asks the owner to keep repair on. */
  isBelowRepair?: boolean;
}): VNode {
  const { device, isKeys, isOpen, isBelowRepair } = props;
  const seconds = device.repair.confirm_within_s;
  const action = useAction();
  const flooding = useFloodingKey(isKeys);
  const [chosen, choose] = useState<Part>();
  const off = device.repair.parts.filter((one) => one.switched_off);
  const isOn = (part: Part) => !off.some((one) => one.part === part);
  // Buttons, since a key that floods the page would change the choice in a list.
  const picker = (
    <>
      <p>Choose the {isKeys ? "key" : "part"} that sticks or acts by itself.</p>
      <div class="row">
        {(isKeys ? [...keyNames().keys()] : ["wheel", ...buttons]).filter(isOn).map((part) => (
          <button
            key={part}
            type="button"
            aria-pressed={part === chosen}
            onClick={() => choose(part)}
          >
            {nameOfPart(part)}
          </button>
        ))}
      </div>
      {chosen && isOn(chosen) && <SwitchOffButton device={device} part={chosen} />}
    </>
  );
  const label = isKeys ? "Switch a key off" : "Switch a button or the wheel off";
  return (
    <>
      {!isBelowRepair && seconds !== null && <KeepRepair device={device} seconds={seconds} />}
      {flooding && isOn(flooding) && (
        <>
          <p role="status">
            <strong>{nameOfPart(flooding)} keeps typing.</strong> If your finger is not on it, you
            can switch it off.
          </p>
          <SwitchOffButton device={device} part={flooding} />
        </>
      )}
      {off.map(({ part, name, quiet }) => (
        <div key={part} class="row">
          <span class="grow">
            <strong>{name} is switched off.</strong>{" "}
            {quiet && "It has been quiet for a week, so it may work again."}
          </span>
          <button type="button" onClick={() => action.run(() => switchPart(device, part, false))}>
            Switch {name} back on
          </button>
        </div>
      ))}
      <Refused error={action.error} />
      {isOpen ? picker : <Details label={label}>{picker}</Details>}
    </>
  );
}
