import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { Device, Results, TestKind } from "../api/types";
import { Icon } from "../components/icon";
import { Page } from "../components/page";
import { day } from "../format";
import { KeysPage, SwitchesPage } from "./chatter_pages";
import { ClicksPage } from "./clicks_page";
import { ControllerPage } from "./controller_page";
import { CpiPage } from "./cpi_page";
import { resultText, testNames, variantText } from "./figures";
import { PollingPage } from "./polling_page";
import { RanksPage } from "./ranks_page";
import { ReactionPage } from "./reaction_page";
import { RolloverPage } from "./rollover_page";
import { WheelPage } from "./wheel_page";

type Offered = Exclude<TestKind, "buttons" | "checkup" | "hands_off">;

const purposes: [Offered, string][] = [
  ["wheel", "Find out in a minute whether the wheel jumps, skips or scrolls too far."],
  ["switches", "Find clicks that count twice, and drags that let go."],
  ["keys", "Find the keys that type twice."],
  ["controller", "Find sticks that drift, and the dead zone that hides it."],
  [
    "polling",
    "See how often a mouse, keyboard or controller really reports, and how well a mouse tracks.",
  ],
  ["cpi", "Measure a mouse's real sensitivity along a ruler."],
  ["rollover", "Count the keys that a keyboard can send together."],
  ["clicks", "Count your clicks a second, and climb the ranks."],
  ["reaction", "Time your response to a signal, over five attempts."],
];

function TestCard({ kind, purpose }: { kind: Offered; purpose: string }): VNode {
  const latest = useApi<Results>(`/results?kind=${kind}`).data?.results[0];
  const variant = latest && variantText(latest);
  return (
    <article class="panel card">
      <div class="card-head">
        <span class="kind">
          <Icon name={kind === "keys" ? "keyboard" : kind === "switches" ? "mouse" : kind} />
        </span>
        <h2>
          <a href={`#/tests/${kind}`}>{testNames[kind]}</a>
        </h2>
      </div>
      <p>{purpose}</p>
      <p class="quiet">
        {latest
          ? `Last: ${resultText(latest)}${variant ? ` (${variant.toLowerCase()})` : ""}, on ${day(latest.at)}`
          : "Not taken yet."}
      </p>
    </article>
  );
}

export function testPageFor([kind, deviceId]: string[], devices: Device[]): VNode {
  const subject = devices.find(({ id }) => id === Number(deviceId));
  if (kind === "wheel") return <WheelPage devices={devices} subject={subject} />;
  if (kind === "switches") return <SwitchesPage devices={devices} subject={subject} />;
  if (kind === "keys") return <KeysPage devices={devices} subject={subject} />;
  if (kind === "polling") return <PollingPage devices={devices} subject={subject} />;
  if (kind === "controller") return <ControllerPage devices={devices} subject={subject} />;
  if (kind === "cpi") return <CpiPage devices={devices} subject={subject} />;
  if (kind === "rollover") return <RolloverPage devices={devices} subject={subject} />;
  if (kind === "clicks") return <ClicksPage devices={devices} />;
  if (kind === "ranks") return <RanksPage />;
  if (kind === "reaction") return <ReactionPage devices={devices} />;
  return (
    <Page
      title="Tests"
      lead="Each reads the device where Detent can, and works from the browser alone where it cannot."
      actions={
        <a class="button primary" href="#/checkup">
          Check a whole device
        </a>
      }
    >
      <div class="cards">
        {purposes.map(([one, purpose]) => (
          <TestCard key={one} kind={one} purpose={purpose} />
        ))}
        <article class="panel card">
          <div class="card-head">
            <span class="kind">
              <Icon name="download" />
            </span>
            <h2>
              <a href="#/analyze">Analyze a recording</a>
            </h2>
          </div>
          <p>Judge a device from a file, such as a recording that a friend has sent you.</p>
        </article>
      </div>{" "}
      <p>
        {" "}
        <a href="#/method">How Detent measures, and what each number means</a>
      </p>
    </Page>
  );
}
