import type { VNode } from "preact";
import type { Device, Status } from "../api/types";
import { Icon } from "../components/icon";
import { Panel } from "../components/page";
import { wheelOf } from "../devices";
import { day, daysUntil } from "../format";
import { fixAddress, toneOf } from "../parts";
import { Answers } from "../question/answers";

function actionFor({ state, part, device_id }: Status["answer"]): [string, string] | undefined {
  if (part) return [fixAddress(part, device_id), "See how to fix it"];
  return state === "paused" ? ["#/settings", "Open the settings"] : undefined;
}

/** The sentence that the overview opens with, and the one thing to do. */
export function Answer({ answer }: { answer: Status["answer"] }): VNode {
  const { state, question, device_id } = answer;
  const tone = toneOf(
    state === "unheard" || state === "paused" ? "not_applicable" : state,
    question,
  );
  const action = question === "open" ? undefined : actionFor(answer);
  return (
    <section class={`panel lead ${tone}`} aria-label="How things stand">
      <div class="answer">
        <Icon name={tone} />
        <div class="stack">
          <h2>{answer.sentence}</h2>
          <p>{answer.next_step}</p>
          {question === "open" && device_id !== null && <Answers deviceId={device_id} />}
          {action && (
            <div class="row">
              <a class="button primary" href={action[0]}>
                {action[1]}
              </a>
            </div>
          )}
        </div>
      </div>
    </section>
  );
}

/** A wheel's open question, where the opening sentence is about something else. */
export function OtherQuestion(props: { device: Device; answer: Status["answer"] }): VNode | null {
  const { device, answer } = props;
  const wheel = wheelOf(device);
  const isAskedAbove = answer.question === "open" && answer.device_id === device.id;
  if (wheel?.question !== "open" || isAskedAbove || device.retired || device.ignored) return null;
  return (
    <Panel title={wheel.verdict.headline} lead={`${device.name}: ${wheel.verdict.meaning}`}>
      <Answers deviceId={device.id} />
    </Panel>
  );
}

export function WarrantyReminder({ device }: { device: Device }): VNode | null {
  const end = device.warranty_ends_on;
  if (!end || device.retired || device.ignored) return null;
  const daysLeft = daysUntil(end);
  return daysLeft < 0 || daysLeft > 30 ? null : (
    <p class="notice">
      <span>
        The warranty of your {device.name} ends on {day(end)}.{" "}
        <a href={`#/checkup/${device.id}`}>Give it a check-up</a> while you can still claim.
      </span>
    </p>
  );
}
