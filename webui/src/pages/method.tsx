import type { ComponentChildren, VNode } from "preact";
import { Page, Panel } from "../components/page";
import {
  ClickMethod,
  CpiMethod,
  PollingMethod,
  ReactionMethod,
  RolloverMethod,
  WheelTestMethod,
} from "../hands_on/methods";
import { ChatterMethod, ChatterTestMethod } from "./chatter_method";
import { ConnectionMethod } from "./connection_method";
import { StickMethod } from "./stick_method";
import { WearMethod } from "./wear_method";

function OutlookMethod(): VNode {
  return (
    <div class="prose">
      <p>
        Detent fits a line to the daily rates of the last 120 days up to its last use, or since the
        last fix. Breaks of more than two weeks are left out. It says “worsening” only when the rise
        is beyond chance. The dates for “failing” run from the earliest that accelerating wear
        allows to the latest that steady wear allows, and appear only when both are near enough for
        the history to support them. On simulated wear that range held at least nine times in ten.
        It assumes that you go on using the mouse as before, and no forecast sees a sudden break
        coming.
      </p>
    </div>
  );
}

function Sources(): VNode {
  return (
    <div class="prose">
      <p>
        A result from the <strong>device</strong> was read from one known device, with the system's
        timestamps. One from the <strong>browser</strong> was made of this page's events, after the
        system, the desktop and the browser have merged, scaled and delayed them. Detent uses the
        device where it can read it, and shows both where both exist. A browser's events never count
        towards wear.
      </p>
    </div>
  );
}

const topics: [path: string, title: string, body: ComponentChildren][] = [
  ["", "Everyday wear", [<WearMethod />, <h3>Steady or worsening</h3>, <OutlookMethod />]],
  ["chatter", "Switches and keys", [<ChatterMethod />, <h3>The tests</h3>, <ChatterTestMethod />]],
  ["wheel", "Wheel test", <WheelTestMethod />],
  ["controller", "Controllers", <StickMethod />],
  ["connection", "Connection", <ConnectionMethod />],
  ["polling", "Polling rate", <PollingMethod />],
  ["cpi", "True CPI", <CpiMethod />],
  ["rollover", "Keys at once", <RolloverMethod />],
  ["clicks", "Click speed", <ClickMethod />],
  ["reaction", "Reaction time", <ReactionMethod />],
];

export function MethodPage({ topic = "" }: { topic?: string }): VNode {
  const [shown, title, body] = topics.find(([path]) => path === topic) ?? topics[0] ?? [];
  return (
    <Page title="Method" lead="What each number means, and what it cannot show.">
      <nav aria-label="Topics">
        {topics.map(([path, name]) => (
          <a
            key={path}
            href={`#/method/${path}`}
            aria-current={path === shown ? "page" : undefined}
          >
            {name}
          </a>
        ))}
      </nav>
      <Panel title={title ?? ""}>{body}</Panel>
      {shown && (
        <Panel title="Device or browser">
          <Sources />
        </Panel>
      )}
    </Page>
  );
}
