import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, HandsOffWatches } from "../api/types";
import { AnswerBox } from "../components/answer_box";
import { Choice } from "../components/choice";
import { Details, Panel, Refused } from "../components/page";
import { Allow } from "../device/allow";
import { FixLink } from "../fix/fix_link";
import { moment } from "../format";
import { fixAddress, wordsFor } from "../parts";
import { isHeardAs } from "./show_step";

const route = "/hands-off-watch";
const lengths = [
  [1, "A minute"],
  [10, "Ten minutes"],
  [60, "An hour"],
  [480, "A night"],
] as const;

const outcomes = {
  clean: ["healthy", "Detent found no fault"],
  faults: ["worn", "Detent found a fault"],
  unsure: ["learning", "Was that you?"],
  no_verdict: ["not_applicable", "There is no verdict"],
} as const;

type Finished = NonNullable<HandsOffWatches["finished"]>;

function SeenPart({ seen, devices }: { seen: Finished["seen"][number]; devices: Device[] }): VNode {
  const { device_id, part, fault, sure } = seen;
  const action = useAction();
  const name = devices.find(({ id }) => id === device_id)?.name;
  async function confirm(): Promise<void> {
    const answer = { kind: "confirmed", part, fault: fault?.kind };
    if (wordsFor(part).isJudged) await call("POST", `/devices/${device_id}/notes`, answer);
    location.assign(fixAddress(part, device_id, fault?.guide));
  }
  return (
    <div class="row">
      {sure ? (
        <FixLink part={part} fault={fault} deviceId={device_id} />
      ) : (
        <button type="button" onClick={() => action.run(confirm)}>
          Nobody touched it
        </button>
      )}
      <span class="quiet">
        {name}, {wordsFor(part).name.toLowerCase()}
      </span>
      <Refused error={action.error} />
    </div>
  );
}

function LastWatch({ watch, devices }: { watch: Finished; devices: Device[] }): VNode {
  const [tone, sentence] = outcomes[watch.outcome];
  return (
    <div class={`panel lead ${tone}`}>
      <AnswerBox answer={{ sentence, next_step: watch.summary }} tone={tone}>
        {watch.seen.map((seen) => (
          <SeenPart seen={seen} devices={devices} />
        ))}
        <p class="quiet">
          This watch began on {moment(watch.began_at)}.{" "}
          {watch.outcome !== "faults" && "If the fault is rare, watch for longer."}
        </p>
      </AnswerBox>
    </div>
  );
}

function UnreadDevices({ devices }: { devices: Device[] }): VNode {
  const unread = devices.flatMap((device) =>
    (["mouse", "keyboard"] as const)
      .filter((role) => device.kind === role && !isHeardAs(device, role))
      .map((role) => ({ device, role })),
  );
  return (
    <>
      {unread.map(({ device, role }) => (
        <Details
          key={device.id}
          label={`${device.name} is left out until you allow Detent to read it`}
        >
          <Allow device={device} role={role} label="Allow it" />
        </Details>
      ))}
    </>
  );
}

/** `devices` are those that are connected. */
export function HandsOffPanel({ devices }: { devices: Device[] }): VNode {
  const { running, finished } = useApi<HandsOffWatches>(route).data ?? {};
  const [minutes, setMinutes] = useState<number>(1);
  const action = useAction();
  const endsAt = running && new Date(Date.parse(running.began_at) + 60_000 * running.minutes);
  return (
    <Panel
      title="Hands-off watch"
      lead="Start the watch, and then touch nothing. Detent notes any wheel, button, key or stick that acts by itself or stays down. You can close this page: a notification gives the result."
    >
      <div class="stack" aria-live="polite">
        {endsAt ? (
          <p class="advice">
            Take your hands off. The watch ends on {moment(endsAt.toISOString())}.
          </p>
        ) : (
          finished && <LastWatch watch={finished} devices={devices} />
        )}
      </div>
      {/* A key or a button that acts by itself must not find "Stop" where "Start" was. */}
      <div class="row">
        <Choice
          name="How long"
          options={lengths}
          value={minutes}
          onChange={setMinutes}
          disabled={Boolean(running)}
        />
        <button
          type="button"
          class="primary"
          disabled={Boolean(running)}
          onClick={() => action.run(() => call("POST", route, { minutes }))}
        >
          Start the watch
        </button>
        {running && (
          <button type="button" onClick={() => action.run(() => call("DELETE", route))}>
            Stop watching
          </button>
        )}
      </div>
      <Refused error={action.error} />
      <p class="quiet">
        The watch ends if the screen locks or the computer sleeps, so turn those off before a long
        one. Lay a controller down with its sticks facing up.
      </p>
      <UnreadDevices devices={devices} />
    </Panel>
  );
}
