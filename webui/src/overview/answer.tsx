import type { VNode } from "preact";
import type { Device, Status } from "../api/types";
import { AnswerBox } from "../components/answer_box";
import { Panel } from "../components/page";
import { needsFixing } from "../devices";
import { FixLink, RepairLink } from "../fix/fix_link";
import { day, daysUntil } from "../format";
import { toneOf } from "../parts";
import { Answers } from "../question/answers";

/** The sentence that the overview opens with, and the one thing to do. */
export function Answer({
  answer,
  devices,
}: {
  answer: Status["answer"];
  devices: Device[];
}): VNode {
  const { state, question, device_id, part, fault } = answer;
  const device = devices.find(({ id }) => id === device_id);
  const health = device?.health.find((one) => one.part === part);
  const tone = answer.calm
    ? "calm"
    : toneOf({
        state: state === "unheard" || state === "paused" ? "not_applicable" : state,
        question,
      });

  return (
    <section class={`panel lead ${tone}`} aria-label="How things stand">
      <AnswerBox answer={answer} tone={tone}>
        {question === "open" && device && health && (
          <Answers deviceId={device.id} health={health} />
        )}
        {fault && (
          <div class="row">
            <FixLink part={part} fault={fault} deviceId={device_id} isPlain={answer.calm} />
            {device && part && <RepairLink device={device} part={part} />}
            <a href={`#/devices/${device_id}/${part}`}>See the details</a>
          </div>
        )}
        {state === "paused" && (
          <div class="row">
            <a class="button primary" href="#/settings">
              Open the settings
            </a>
          </div>
        )}
      </AnswerBox>
    </section>
  );
}

/** A device's open question, where the opening sentence is about something else. */
export function OtherQuestion(props: { device: Device; answer: Status["answer"] }): VNode | null {
  const { device, answer } = props;
  const asked = device.health.find((one) => one.question === "open");
  const isAskedAbove = answer.question === "open" && answer.device_id === device.id;
  if (!asked || isAskedAbove || device.retired || device.ignored) return null;
  return (
    <Panel title={asked.verdict.headline} lead={`${device.name}: ${asked.verdict.meaning}`}>
      <Answers deviceId={device.id} health={asked} />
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
        {device.health.some(needsFixing) ? (
          <a href={`#/devices/${device.id}`}>It has a fault, so save its warranty report</a>
        ) : (
          <a href={`#/checkup/${device.id}`}>Give it a check-up</a>
        )}{" "}
        while you can still claim.
      </span>
    </p>
  );
}
