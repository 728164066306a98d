import type { VNode } from "preact";

/** On the method page and in the report. */
export function ChatterMethod(): VNode {
  return (
    <div class="prose">
      <p>
        A worn switch opens for an instant and closes again. Detent reads presses before the desktop
        has debounced them. A <strong>chatter</strong> is a gap of up to 26 ms beside a press
        shorter than 42 ms, or a gap of up to 60 ms in a drag that lasted half a second before it
        and 0.3 s after. Such a short gap between two ordinary presses is only doubtful, and counts
        once the evidence as a whole shows wear.
      </p>
      <p>
        Fast double clicks, reports that arrive in a clump, a wireless link that drops for longer,
        and the 30 seconds from a burst of five quick presses, as in butterfly or drag clicking, are
        not counted. For <strong>keys</strong> only the first kind counts, and only from a key that
        has done it twice, because a rapid-trigger key lets a finger make the others. Auto-repeat is
        ignored.
      </p>
      <p>
        The <strong>rate</strong> is chatters per 1,000 presses. A button is scored and judged like
        a wheel: 100 − 19.3 × ln(1 + rate ÷ 4.2), and noisy, worn and failing above 3, 15 and 30. A
        keyboard's rate weighs three times as much, since one key makes few of its presses.
      </p>
      <p>
        <strong>Limits.</strong> The device's own firmware may hide early chatter. A switch that
        bounces five times in a row looks like drag clicking. The method was checked on five
        people's recorded clicks with simulated faults, and for keys on simulated typing only.
      </p>
    </div>
  );
}

export function ChatterTestMethod(): VNode {
  return (
    <div class="prose">
      <p>
        The switch test and the key test use the same rules, and also count what is doubtful. With
        no chatter the score is 100, and 50 presses make that a verdict. Otherwise it is 100 × (1 −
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
