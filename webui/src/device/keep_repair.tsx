import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Device } from "../api/types";
import { Refused } from "../components/page";
import { plural } from "../format";
import { takeFocus } from "../second_clicks";

/** Asks whether the repaired device still works. The daemon ends the repair after `seconds`. */
export function KeepRepair(props: {
  device: Device;
  seconds: number;
  onKept?: () => Promise<unknown>;
}): VNode {
  const { device, seconds, onKept } = props;
  const keep = useAction();
  const button = useRef<HTMLButtonElement>(null);
  const [left, setLeft] = useState(seconds);
  useEffect(() => takeFocus(button.current), []);
  useEffect(() => {
    const end = performance.now() + 1000 * seconds;
    const tick = () => setLeft(Math.max(0, (end - performance.now()) / 1000));
    tick();
    const timer = setInterval(tick, 250);
    return () => clearInterval(timer);
  }, [seconds]);
  return (
    <div class="notice">
      <p role="alert">
        <strong>Does {device.name} still work?</strong> Try it, and then keep repair on.
      </p>
      {/* At the far end, since a click where the last one was would be taken for a false one. */}
      <div class="row end">
        <span class="grow" role="timer">
          If you do not, repair turns itself off in {plural(Math.ceil(left), "second")}.
        </span>
        <button
          type="button"
          class="primary"
          ref={button}
          onClick={() =>
            keep.run(() => call("POST", `/devices/${device.id}/repair/keep`).then(onKept))
          }
        >
          Keep repair on
        </button>
      </div>
      <Refused error={keep.error} />
    </div>
  );
}
