import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { Device, Exhibit, Fault, Health } from "../api/types";
import { Exhibits, exhibitsKey } from "../components/exhibits";
import { Page, Panel } from "../components/page";
import { testAddress } from "../parts";
import { Answers, asksAboutJumps } from "./answers";
import { JumpsQuestion } from "./jumps_question";

interface Props {
  device: Device;
  health: Health;
  fault: NonNullable<Fault>;
}

function OpenQuestion({ device, health, fault }: Props): VNode {
  const { part, verdict } = health;
  const exhibits = useApi<Exhibit[]>(
    `/devices/${device.id}/evidence?part=${part}&fault=${fault.kind}`,
  ).data;
  return (
    <Page title={verdict.headline} lead={`This is about your ${device.name}. ${verdict.meaning}`}>
      <Panel title="Your answer">
        <Answers deviceId={device.id} health={health} isOnItsPage />
      </Panel>
      <Panel
        title="Not sure?"
        lead="In a test Detent knows what you mean to do, so it can tell the device from your hand."
      >
        <div class="row">
          <a class="button" href={testAddress(fault.test, device.id)}>
            Test it
          </a>
        </div>
      </Panel>
      {exhibits && exhibits.length > 0 && (
        <Panel title="What Detent saw" lead={exhibitsKey(part)}>
          <Exhibits part={part} exhibits={exhibits} />
        </Panel>
      )}
    </Page>
  );
}

/** Detent's question about a part, with what it saw and a test that can answer it. */
export function QuestionPage({ device, part = "wheel" }: { device: Device; part?: string }): VNode {
  const health = device.health.find((one) => one.part === part);
  if (health && asksAboutJumps(health)) return <JumpsQuestion device={device} health={health} />;
  if (health?.question === "open" && health.asks_about)
    return <OpenQuestion device={device} health={health} fault={health.asks_about} />;
  return (
    <Page title="There is no open question">
      <p>
        It has been answered, or is no longer needed.{" "}
        <a href={`#/devices/${device.id}/${part}`}>See how your {device.name} is doing.</a>
      </p>
    </Page>
  );
}
