import type { VNode } from "preact";
import { Page, Panel } from "../parts/page";
import { WearMethod } from "./wear_method";

export function MethodPage(_: { topic?: string }): VNode {
  return (
    <Page title="Method" lead="What each number means, and what it cannot show.">
      <Panel title="Wheel wear in everyday use">
        <WearMethod />
      </Panel>
      <Panel title="Steady or worsening">
        <div class="prose">
          <p>
            Detent fits a line to the daily rates of the last 120 days, or since the last repair. It
            says “worsening” only when the rise is beyond chance. The dates for “failing” run from
            the earliest that accelerating wear allows to the latest that steady wear allows, and
            appear only when both are near enough for the history to support them. On simulated wear
            that range held at least nine times in ten. It assumes that you go on using the mouse as
            before, and no forecast sees a sudden break coming.
          </p>
        </div>
      </Panel>
    </Page>
  );
}
