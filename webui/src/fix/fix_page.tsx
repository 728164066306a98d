import type { ComponentChildren, VNode } from "preact";
import type { Device, Health, Part } from "../api/types";
import { Facts, Page, Panel } from "../components/page";
import { FilterAdviceView } from "../device/filter_advice";
import { NotesPanel } from "../device/notes_panel";
import { isRepairable, RepairControls } from "../device/repair_panel";
import { StutterPanel } from "../hands_on/stutter_panel";
import { fixAddress, isStick, isWheel, testAddress, wordsFor } from "../parts";
import { ReportButton } from "../report/save";
import { queryInAddress } from "../router";
import { DeadZone } from "./dead_zone";
import { Drawing, type Scene } from "./drawings";
import { guides } from "./guides";
import type { Drawn, Guide, Remedy } from "./remedies";
import { Warranty } from "./warranty";
import { wearGuides } from "./wear_guides";

const claim: Remedy = {
  steps: [
    "Find the receipt, and ask the seller or the maker to mend or replace the device.",
    "Send Detent's warranty report with the claim, as evidence.",
  ],
  takes: "The receipt, and some days without the device.",
  risks: "There are none. Liquids and opening the case can cost you the warranty, so claim first.",
  lasts: "You get a device that works.",
};

const titles = [
  ["warranty", "Claim on the warranty"],
  ["ruleOut", "Rule out a simple cause"],
  ["workAround", "Hide it with repair"],
  ["clean", "Clean it without opening it"],
  ["open", "Open it and clean the part"],
  ["replace", "Replace the part"],
] as const;

function Step(props: {
  title: string;
  scene?: Scene;
  shape: Drawn;
  remedy: Remedy;
  children?: ComponentChildren;
}): VNode {
  const { steps, takes, risks, lasts } = props.remedy;
  return (
    <Panel title={props.title}>
      <div class={props.scene ? "remedy" : "remedy plain-text"}>
        {props.scene && <Drawing scene={props.scene} shape={props.shape} />}
        <div class="stack">
          <ol>
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <Facts
            items={[
              ["What it takes", takes],
              ["Risks", risks],
              [
                "How long it lasts",
                lasts ??
                  "We found no reliable figure. It removes dirt but not wear, so a worn part's fault returns.",
              ],
            ]}
          />
          {props.children}
        </div>
      </div>
    </Panel>
  );
}

function WorkAround({
  part,
  device,
  health,
}: {
  part: Part;
  device?: Device;
  health?: Health;
}): VNode | null {
  if (isStick(part)) {
    const measured = health?.findings.find(({ dead_zone }) => dead_zone)?.dead_zone;
    return <DeadZone part={part} percent={measured ?? Number(queryInAddress().get("dead_zone"))} />;
  }
  if (!isRepairable(part)) return null;
  const symptom = isWheel(part) ? "wheel" : part === "keys" ? "key" : "click";
  return device ? (
    <>
      <RepairControls device={device} part={part} />
      {wordsFor(part).shape === "button" && <FilterAdviceView deviceId={device.id} part={part} />}
    </>
  ) : (
    <div class="row">
      <a class="button" href={`#/help/${symptom}`}>
        Set up repair
      </a>
    </div>
  );
}

const groups: [string, Drawn[]][] = [
  ["Wheel", ["wheel"]],
  ["Mouse", ["button"]],
  ["Keyboard", ["keys"]],
  ["Controller", ["stick", "trigger", "pad"]],
];

/** Every guide, and the faulty parts that the one on show is for. */
function GuideList({ shown, devices }: { shown: Guide; devices: Device[] }): VNode {
  return (
    <>
      <nav aria-label="Guides" class="groups">
        {groups.map(([group, drawn]) => (
          <div key={group}>
            <strong>{group}</strong>
            {[...guides]
              .filter(([, guide]) => drawn.includes(guide.drawn))
              .map(([name, guide]) => (
                <a
                  key={name}
                  href={fixAddress(guide.listed[1], null, name)}
                  aria-current={guide === shown ? "page" : undefined}
                >
                  {guide.listed[0]}
                </a>
              ))}
          </div>
        ))}
      </nav>
      {devices.flatMap(({ id, name, retired, health }) =>
        health
          .filter(({ verdict }) => !retired && guides.get(verdict.fault?.guide ?? "") === shown)
          .map(({ part }) => (
            <p class="notice">
              <a href={fixAddress(part, id)}>
                Follow this guide for the {wordsFor(part).name.toLowerCase()} on your {name}
              </a>
            </p>
          )),
      )}
    </>
  );
}

interface Props {
  part?: Part;
  deviceId?: number;
  guide?: string;
  devices: Device[];
}

/** The remedies for one fault of one part, from the safest to the boldest. */
export function FixPage({ part: given, deviceId, guide: named, devices }: Props): VNode {
  const part = given || "wheel";
  const device = devices.find(({ id }) => id === deviceId);
  const health = device?.health.find((one) => one.part === part);
  const fault = health?.verdict.fault ?? wordsFor(part).usualFault;
  const guide: Guide =
    guides.get(named ?? "") ?? guides.get(fault?.guide ?? "") ?? wearGuides.wheel_jumps;
  const isItsGuide = guides.get(fault?.guide ?? "") === guide;
  const test = isItsGuide ? fault?.test : undefined;
  const remedies = titles.flatMap(([kind, title]) => {
    const fitted = kind === "ruleOut" && guide.ruleOutBy?.[device?.connected_by ?? ""];
    const remedy = kind === "warranty" ? claim : fitted || guide[kind];
    const isDeadZone = kind === "workAround" && isStick(part);
    return remedy ? { kind, title: isDeadZone ? "Hide it with a dead zone" : title, remedy } : [];
  });
  return (
    <Page
      title={guide.title}
      lead={
        device && (
          <>
            <a href={`#/devices/${device.id}/${part}`}>{device.name}</a>,{" "}
            {wordsFor(part).name.toLowerCase()}.
          </>
        )
      }
    >
      {!device && <GuideList shown={guide} devices={devices} />}
      {health?.verdict.fault && isItsGuide && (
        <p class="advice">
          {health.verdict.relief || `${health.verdict.headline}.`} {health.verdict.advice}
        </p>
      )}
      <p>{guide.cause} Go down this page, and stop at the first step that is enough for you.</p>
      {remedies.map(({ kind, title, remedy }, place) => (
        <Step
          key={kind}
          title={`${place + 1}. ${title}`}
          scene={kind === "ruleOut" ? undefined : kind}
          shape={guide.drawn}
          remedy={remedy}
        >
          {kind === "warranty" && device && <Warranty device={device} />}
          {kind === "warranty" && device && health && (
            <div class="row">
              <ReportButton device={device} />
            </div>
          )}
          {kind === "workAround" && <WorkAround part={part} device={device} health={health} />}
        </Step>
      ))}
      <Panel
        title={`${remedies.length + 1}. See whether it worked`}
        lead="A test tells you at once whether the fault is gone. If you also log what you did, Detent compares your everyday use before and after it."
      >
        <div class="row">
          <a class="button primary" href={testAddress(test ?? "checkup", device?.id)}>
            Test it now
          </a>
        </div>
      </Panel>
      {part === "connection" && <StutterPanel device={device} />}
      {device && <NotesPanel deviceId={device.id} part={part} />}
    </Page>
  );
}
