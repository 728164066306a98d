import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Device, Part, Progress } from "../api/types";
import { Refused } from "../components/page";
import { ProblemNotice } from "../components/problem";
import { Allow, isTaken } from "../device/allow";
import { plural } from "../format";
import { useTest } from "../hands_on/use_session";
import { wordsFor } from "../parts";
import type { Role, Symptom } from "./symptoms";

const longestSeconds = 20;
const buttons = ["left", "right", "middle", "back", "forward"];

/** How many faults the test has seen so far, and on which parts. */
function faultsIn(progress?: Progress): { count: number; parts: Part[] } {
  const reading = progress?.readings.device;
  if (reading?.reading === "wheel") return { count: reading.reversed_events, parts: [] };
  if (reading?.reading !== "chatter") return { count: 0, parts: [] };
  const parts = reading.contacts
    .filter(({ chatters }) => chatters > 0)
    .map(({ code }) => (reading.keys ? `key_${code}` : (buttons[code] ?? "left")));
  return { count: reading.chatters, parts };
}

export function isHeardAs(device: Device, role: Role): boolean {
  const access = device.roles.find(({ kind }) => kind === role)?.access;
  return access ? access === "readable" : device.capture === "live";
}

/** Somewhere to scroll, click or type without harm. */
export function PracticeBox({ part }: { part: Part }): VNode {
  if (part === "keys") return <textarea aria-label="Type here" placeholder="Type here" rows={3} />;
  if (part !== "wheel") {
    return (
      <div class="pad" role="none" onContextMenu={(event) => event.preventDefault()}>
        Click here
      </div>
    );
  }
  const lines = Array.from({ length: 300 }, (_, place) => `Line ${place + 1}`);
  return (
    <textarea class="practice" aria-label="Scroll here" readOnly rows={7}>
      {lines.join("\n")}
    </textarea>
  );
}

interface Props {
  symptom: Symptom;
  role: Role;
  candidates: Device[];
  onDone: (device: Device, parts: Part[]) => void;
}

/** Learns which device it is from its use, and looks for the fault. Nothing of it is stored. */
export function ShowStep({ symptom, role, candidates, onDone }: Props): VNode {
  const test = useTest();
  const [chosenId, setChosenId] = useState<number>();
  const [attempt, setAttempt] = useState(0);
  const [left, setLeft] = useState(longestSeconds);
  const usedId = test.progress?.readings.device ? test.progress.device_id : undefined;
  const device =
    candidates.find(({ id }) => id === (chosenId ?? usedId)) ??
    (candidates.length === 1 ? candidates[0] : undefined);
  const heard = candidates.filter((one) => isHeardAs(one, role)).length;
  const isUsed = device !== undefined && device.id === usedId;
  const faults = faultsIn(isUsed ? test.progress : undefined);
  const finish = () => device && onDone(device, faults.parts);

  // Hiding the tab ends a test, so another begins when the tab is back.
  useEffect(() => {
    function start(): void {
      if (heard === 0 || document.hidden) return;
      setLeft(longestSeconds);
      test.start({ kind: symptom.test, variant: "free" });
    }
    start();
    document.addEventListener("visibilitychange", start);
    return () => document.removeEventListener("visibilitychange", start);
  }, [heard, attempt]);
  useEffect(() => {
    if (!isUsed) return;
    if (left === 0) finish();
    const timer = setTimeout(() => setLeft(left - 1), 1000);
    return () => clearTimeout(timer);
  }, [isUsed, left]);

  // The test follows the device that was used most, so it starts afresh for another.
  function choose(id: number): void {
    setChosenId(id);
    if (usedId !== undefined) setAttempt(attempt + 1);
  }

  const others = candidates.filter((one) => one !== device);
  return (
    <>
      {device?.problem && isTaken(device, role) ? (
        <>
          <ProblemNotice problem={device.problem} />
          <div class="row">
            <button type="button" onClick={finish}>
              Show the guides
            </button>
          </div>
        </>
      ) : device && !isHeardAs(device, role) ? (
        <>
          <p>Detent needs your permission to read and repair {device.name}.</p>
          <Allow device={device} role={role} label="Allow it" />
        </>
      ) : heard === 0 ? (
        <p>Which one is it?</p>
      ) : (
        <>
          <p>{symptom.show}</p>
          <PracticeBox part={symptom.part} />
          <p role="status">
            {isUsed
              ? `It is ${device.name}. Detent has seen ${plural(faults.count, ...wordsFor(symptom.part).fault)}.`
              : `Detent is waiting for you to use ${device?.name ?? "it"}.`}
          </p>
          <Refused error={test.error} />
          {test.error && (
            <div class="row">
              <button type="button" onClick={() => setAttempt(attempt + 1)}>
                Start again
              </button>
            </div>
          )}
          {device && (
            <div class="row">
              <button type="button" class="primary" onClick={finish}>
                {faults.count > 0 ? "Go on" : "Skip this"}
              </button>
              {isUsed && <span role="timer">This ends in {plural(left, "second")}.</span>}
            </div>
          )}
        </>
      )}
      {others.length > 0 && (
        <div class="row">
          {others.map(({ id, name }) => (
            <button key={id} type="button" onClick={() => choose(id)}>
              {device ? "No, it is" : "It is"} {name}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
