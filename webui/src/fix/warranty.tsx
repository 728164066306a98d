import type { VNode } from "preact";
import type { Device } from "../api/types";
import { day, daysUntil, plural } from "../format";

/** How long is left to claim. */
export function Warranty({ device }: { device: Device }): VNode {
  const end = device.warranty_ends_on;
  if (!end) {
    return (
      <p>
        <a href={`#/devices/${device.id}`}>Enter the purchase date</a> to see how long is left to
        claim.
      </p>
    );
  }
  const days = daysUntil(end);
  if (days < 0) return <p>The warranty ended on {day(end)}.</p>;
  const left = days === 0 ? "Today is the last day" : `${plural(days, "day")} left`;
  return (
    <p class="notice">
      <span>
        <strong>{left} to claim</strong>, until {day(end)}.
      </span>
    </p>
  );
}
