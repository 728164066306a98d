import type { ComponentChildren, VNode } from "preact";
import type { Device, Part } from "../api/types";
import { Facts, Page, Panel } from "../components/page";
import { FilterAdviceView } from "../device/filter_advice";
import { NotesPanel } from "../device/notes_panel";
import { isRepairable, RepairControls } from "../device/repair_panel";
import { needsFixing } from "../devices";
import { label } from "../format";
import { fixAddress, wordsFor } from "../parts";
import { ReportButton } from "../report/save";
import { Drawing, type Scene } from "./drawings";
import { guides, type Remedy, type Shape } from "./guides";
import { Warranty } from "./warranty";

// A part of each shape, for reading a guide without a device.
const examples: [Part, string][] = [
  ["wheel", "A wheel"],
  ["left", "A button"],
  ["keys", "A key"],
  ["left_stick", "A stick"],
];

const claim: Remedy = {
  steps: [
    "Find the receipt, and ask the seller or the maker for a repair or a new one.",
    "Send Detent's warranty report with the claim, as evidence.",
  ],
  takes: "The receipt, and some days without the device.",
  risks: "There are none. Every step after the next one can cost you the warranty.",
  lasts: "You get a repaired device or a new one.",
};

function Step(props: {
  title: string;
  scene: Scene;
  shape: Shape;
  remedy: Remedy;
  children?: ComponentChildren;
}): VNode {
  const { steps, takes, risks, lasts } = props.remedy;
  return (
    <Panel title={props.title}>
      <div class="remedy">
        <Drawing scene={props.scene} shape={props.shape} />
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

interface Props {
  part?: Part;
  deviceId?: number;
  devices: Device[];
  isDemo: boolean;
}

/** The remedies for one part, from the safest to the boldest. */
export function FixPage({ part: given, deviceId, devices, isDemo }: Props): VNode {
  const part = given || "wheel";
  const { shape, test } = wordsFor(part);
  const guide = guides[shape];
  const device = devices.find(({ id }) => id === deviceId);
  const health = device?.health.find((one) => one.part === part);
  const faulty = devices.flatMap((one) =>
    one.health
      .filter((each) => !one.retired && needsFixing(each) && wordsFor(each.part).shape === shape)
      .map((each) => [one, each.part] as const),
  );
  return (
    <Page
      title={guide.title}
      lead={
        device && (
          <>
            <a href={`#/devices/${device.id}/${part}`}>{device.name}</a>,{" "}
            {wordsFor(part).name.toLowerCase()}. {health?.symptom && `${label(health.symptom)}.`}
          </>
        )
      }
    >
      {!device && (
        <nav aria-label="Guides">
          {examples.map(([example, name]) => (
            <a
              key={example}
              href={fixAddress(example, null)}
              aria-current={wordsFor(example).shape === shape ? "page" : undefined}
            >
              {name}
            </a>
          ))}
        </nav>
      )}
      <p>{guide.cause} Go down this page, and stop at the first step that is enough for you.</p>
      {!device &&
        faulty.map(([one, its]) => (
          <p class="notice">
            <a href={fixAddress(its, one.id)}>
              Follow this guide for the {wordsFor(its).name.toLowerCase()} on your {one.name}
            </a>
          </p>
        ))}
      <Step title="1. Claim on the warranty" scene="warranty" shape={shape} remedy={claim}>
        <Warranty device={device} />
        {device && health && (
          <div class="row">
            <ReportButton device={device} isDemo={isDemo} />
          </div>
        )}
      </Step>
      <Step title="2. Work around it" scene="workAround" shape={shape} remedy={guide.workAround}>
        {isRepairable(part) &&
          (device && needsFixing(health) ? (
            <>
              <RepairControls device={device} />
              <FilterAdviceView deviceId={device.id} part={part} />
            </>
          ) : (
            <p class="quiet">
              Repair is offered here once Detent has seen the wear on a mouse that it can read.
            </p>
          ))}
      </Step>
      <Step
        title="3. Clean it without opening it"
        scene="clean"
        shape={shape}
        remedy={guide.clean}
      />
      <Step title="4. Open it and clean the part" scene="open" shape={shape} remedy={guide.open} />
      <Step title="5. Replace the part" scene="replace" shape={shape} remedy={guide.replace} />
      <Panel
        title="6. See whether it worked"
        lead="A test shows a fault that is still there at once. Everyday use then shows whether it stays away."
      >
        <div class="row">
          <a class="button primary" href={`#/tests/${test ?? ""}/${device?.id ?? ""}`}>
            Test it now
          </a>
        </div>
      </Panel>
      {device && <NotesPanel deviceId={device.id} part={part} />}
    </Page>
  );
}
