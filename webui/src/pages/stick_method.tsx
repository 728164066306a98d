import type { VNode } from "preact";
import { wordsFor } from "../parts";

export function StickMethod(): VNode {
  const { noisy, worn, failing } = wordsFor("left_stick").thresholds ?? {};
  return (
    <div class="prose">
      <p>
        A sound stick springs back to its centre. After each release, Detent waits for the spring to
        settle, and notes where the stick then stays. Its <strong>offset</strong> is the median
        distance of those places from the centre, as a share of the full travel. Detent also gives
        how far the places differ, how much the stick trembles while untouched, and the smallest
        dead zone that hides all three. A stick that stays more than 70% out counts as resting there
        only if it seldom comes back, since a thumb may be holding it.
      </p>
      <p>
        An offset or a tremble counts as early wear from {noisy}%, as worn from {worn}% and as
        failing from {failing}%. A stick that reaches less than 85% of the way to one side is a
        fault too. <strong>These thresholds rest on public reports and on simulation.</strong> No
        recording of a drifting stick was found to check them on.
      </p>
      <p>
        While a controller is connected, Detent also looks at its sticks and triggers every few
        minutes. That gives a verdict only when one rests in the same place on three different days.
      </p>
      <p>
        The turns round the edge show the furthest reach in each direction, and the mean error
        against a circle. A square gate is a design, and no fault. A trigger must rest below 10% of
        its travel, reach 90%, and not jump by itself. Wheels and flight sticks need not centre, and
        get no verdict.
      </p>
      <p>
        Browsers and some drivers apply a dead zone of their own, which makes a drifting stick look
        perfect. So a test in the browser alone can find a fault, but never clears one.
      </p>
    </div>
  );
}
