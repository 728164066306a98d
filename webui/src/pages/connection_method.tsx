import type { VNode } from "preact";

export function ConnectionMethod(): VNode {
  return (
    <div class="prose">
      <p>
        An <strong>interruption</strong> is a drop-out or a freeze. In a drop-out, the device leaves
        the computer while you are using it, and is back by itself within 3 seconds, or 8 over
        Bluetooth. Unplugging it, suspend, a wireless device that falls asleep, a switch or a dock
        that takes several devices at once, and a change of mode are no drop-outs. Freezes are seen
        only in the polling test and while you watch for stutter.
      </p>
      <p>
        The score goes by interruptions per 1,000 minutes of use. An alert takes about six more than
        a healthy connection would have. These thresholds rest on simulation.
      </p>
    </div>
  );
}
