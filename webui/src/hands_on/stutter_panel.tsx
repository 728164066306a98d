import type { VNode } from "preact";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, StutterWatches } from "../api/types";
import { Panel, Refused } from "../components/page";
import { moment, plural } from "../format";

const route = "/stutter-watch";
const lengths = [
  [10, "Watch for ten minutes"],
  [60, "Watch for an hour"],
] as const;

/** With no device, or one that is no mouse, it watches every mouse. */
export function StutterPanel({ device }: { device?: Device }): VNode {
  const { running, finished = [] } = useApi<StutterWatches>(route).data ?? {};
  const action = useAction();
  const device_id = device?.kind === "mouse" ? device.id : undefined;
  return (
    <Panel
      title="Watch for stutter"
      lead="Stutter comes and goes. Use the mouse as usual while Detent counts the times that the pointer freezes. You can close this page: a notification gives the result."
    >
      <div class="row">
        {running ? (
          <button type="button" onClick={() => action.run(() => call("DELETE", route))}>
            Stop watching
          </button>
        ) : (
          lengths.map(([minutes, text]) => (
            <button
              key={minutes}
              type="button"
              onClick={() => action.run(() => call("POST", route, { minutes, device_id }))}
            >
              {text}
            </button>
          ))
        )}
      </div>
      <Refused error={action.error} />
      <div class="stack" aria-live="polite">
        {running && (
          <p>
            <strong>
              Watching for {plural(running.minutes, "minute")} from {moment(running.began_at)}.
            </strong>{" "}
            {running.devices.some((one) => one.freezes + one.drop_outs > 0) && running.summary}
          </p>
        )}
        {finished.map(({ began_at, minutes, summary }, i) => (
          <p key={began_at}>
            <strong>{i === 0 ? "The last watch" : "The one before"}:</strong> {summary}{" "}
            <span class="quiet">
              {plural(minutes, "minute")} from {moment(began_at)}
            </span>
          </p>
        ))}
      </div>
    </Panel>
  );
}
