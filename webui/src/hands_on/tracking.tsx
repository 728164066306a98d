import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { PollingReading, Results } from "../api/types";
import { Facts } from "../components/page";
import { day } from "../format";
import { trackingFigures } from "./figures";

/** The CPI that turns a mouse's counts into a speed. */
export interface Cpi {
  value?: number;
  /** A sentence that says where it is from. */
  source?: string;
  set: (value?: number) => void;
}

// What was typed for each device, so that the next test need not ask again.
const typedFor = new Map<number, number | undefined>();

/** What the user has typed, and otherwise the device's latest true CPI. */
export function useCpiOfDevice(deviceId?: number | null): Cpi {
  const [, redraw] = useState({});
  const measured = useApi<Results>("/results?kind=cpi").data?.results.find(
    ({ device_id }) => device_id === deviceId,
  );
  const id = deviceId ?? 0;
  function set(value?: number): void {
    typedFor.set(id, value);
    redraw({});
  }
  if (typedFor.has(id) || !measured?.value) return { value: typedFor.get(id), set };
  const source = `This is its true CPI, as measured on ${day(measured.at)}.`;
  return { value: measured.value, source, set };
}

/** What the user has typed, and otherwise what the recording names. */
export function useCpiOfRecording(named?: number | null): Cpi {
  const [typed, setTyped] = useState<{ value?: number }>();
  const set = (value?: number) => setTyped({ value });
  if (typed || !named) return { value: typed?.value, set };
  return { value: named, source: "This is the CPI that the recording names.", set };
}

export function CpiField(props: {
  label: string;
  value?: number;
  onChange: (value?: number) => void;
}): VNode {
  return (
    <label class="cpi">
      {props.label}
      <input
        type="number"
        min={1}
        max={100_000}
        step="any"
        value={props.value ?? ""}
        onInput={({ currentTarget: { valueAsNumber, validity } }) =>
          props.onChange((validity.valid && valueAsNumber) || undefined)
        }
      />
    </label>
  );
}

export function TrackingView({
  polling,
  cpi,
}: {
  polling: PollingReading;
  cpi: Cpi;
}): VNode | null {
  const { tracking } = polling;
  if (!tracking) return null;
  return (
    <section class="stack" aria-label="The sensor">
      <h3>The sensor</h3>
      <Facts figures items={trackingFigures(polling, cpi.value)} />
      {tracking.lost_track + tracking.jumps > 0 ? (
        <p class="notice">
          The mouse's counts did not follow a hand's motion. A dirty or overtaxed sensor does that,
          and so does tilting the mouse or running off the pad. Clean the lens and the pad, and test
          again.
        </p>
      ) : (
        <p class="quiet">
          {polling.freezes
            ? "The mouse fell silent at speed. A sensor that loses track can do that, and so can a weak connection or a lift."
            : "The sensor's own limit may be higher than the speed that your hand reached."}
        </p>
      )}
      <div class="row">
        <CpiField label="The mouse's CPI" value={cpi.value} onChange={cpi.set} />
        <p class="quiet grow">
          {cpi.source ?? (
            <>
              With the CPI (or DPI), speeds are in metres a second. You can{" "}
              <a href="#/tests/cpi">measure it</a>.
            </>
          )}
        </p>
      </div>
    </section>
  );
}
