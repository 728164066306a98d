import type { VNode } from "preact";

/** On the method page and in the report. */
export function ChatterMethod(): VNode {
  return (
    <div class="prose">
      <p>
        A worn switch opens for an instant and closes again. Detent reads presses before the desktop
        has debounced them. It learns how long your presses usually are. A{" "}
        <strong>false click</strong> or doubled press, also called chatter, is a short gap beside a
        press that is far too short for your hand, two presses in the time of one, or a gap of up to
        60 ms in a long drag.
      </p>
      <p>
        A fast double click of two whole presses is not counted. Nor are reports that arrive late, a
        wireless link that drops, bursts such as butterfly or drag clicking, and auto-repeat. A
        button that always sends three or more clicks at the same pace is taken to do so by design,
        and gets a note. Each <strong>key</strong> is judged against its own presses: one slip of a
        finger counts for nothing, but a key that keeps typing twice within about 125 ms raises an
        alert, however seldom you use it.
      </p>
      <p>
        The <strong>rate</strong> is such faults per 1,000 presses. A button is scored and judged
        like a wheel: 100 − 19.3 × ln(1 + rate ÷ 4.2), with early wear, worn and failing above 3, 15
        and 30. A keyboard's rate weighs three times as much, since one key makes few of its
        presses.
      </p>
      <p>
        <strong>Limits.</strong> The device's own firmware may hide early chatter. A switch that
        bounces five times in a row looks like drag clicking. The method was tuned and checked on
        nine people's recorded clicks and 1,169 people's recorded typing, with simulated faults. It
        was also checked on the clicks of 60 more people, and on the keys of 12 who were playing a
        game.
      </p>
    </div>
  );
}

export function ChatterTestMethod(): VNode {
  return (
    <div class="prose">
      <p>
        The switch test and the key test ask for single presses, so they are stricter. Any gap of up
        to 26 ms counts, even between two whole presses, and so does a gap of up to 70 ms beside a
        press that is far too short. Fast clicking is no excuse, and every chatter counts from the
        first. With no chatter in 50 presses or more, the score is 100. Otherwise it is 100 × (1 −
        10 × chatters ÷ presses) for the worst button or key, at most 89, with presses taken as at
        least 50; for a key they are the whole test's. The debounce time is the longest false gap
        plus 2 ms.
      </p>
      <p>
        On Linux the desktop debounces buttons before a browser sees them, so only the device can
        show that a switch is healthy. To cross-check, watch the presses in <code>evtest</code>. A
        stored key test names only the keys that chattered.
      </p>
    </div>
  );
}
