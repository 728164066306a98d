import type { VNode } from "preact";
import type { Part } from "../api/types";
import { Facts } from "../components/page";

/** In percent. A larger one leaves too little of the stick's travel to play with. */
export const largestUsefulDeadZone = 50;

/** Where to enter a stick's dead zone. `percent` is unknown until the stick has been tested. */
export function DeadZone({ part, percent }: { part: Part; percent?: number }): VNode {
  if (percent && percent > largestUsefulDeadZone) {
    return (
      <p class="advice">
        Skip this step. The stick rests so far out that a dead zone would leave too little to play
        with.
      </p>
    );
  }
  const figure = percent ? `${percent}%` : "the figure from the test";
  const steps = (halfRange: number) => Math.ceil((halfRange * (percent ?? 0)) / 100);
  return (
    <>
      <p class="advice">
        {percent
          ? `The dead zone to enter is ${percent}%.`
          : "The controller test measures the dead zone to enter."}
      </p>
      <Facts
        items={[
          [
            "In Steam",
            `Open Settings, then Controller, then Calibration & Advanced Settings, and set the stick's dead zone to ${figure}. Steam Input must be on for the game.`,
          ],
          [
            "On Linux",
            <>
              Find the controller's file in <code>/dev/input/by-id</code>. For each of the stick's
              two axes, usually {part === "right_stick" ? "3 and 4" : "0 and 1"}, run{" "}
              <code>evdev-joystick --evdev FILE --axis AXIS --deadzone STEPS</code>.{" "}
              {percent
                ? `STEPS is ${steps(32768)} for an axis that goes from −32768 to 32767, and ${steps(128)} for one from 0 to 255.`
                : "STEPS is that share of half the axis's range."}{" "}
              <code>evdev-joystick --showcal FILE</code> shows the ranges. The setting lasts until
              you unplug the controller, and not every game heeds it.
            </>,
          ],
        ]}
      />
    </>
  );
}
