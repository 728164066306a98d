import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Device } from "../api/types";
import { Refused } from "../components/page";
import { today } from "../format";

/** Asks for the purchase date on the first visit to a device's page. */
export function PurchaseQuestion({ device }: { device: Device }): VNode | null {
  const action = useAction();
  const [isFirstVisit] = useState(() => {
    const key = `detent.asked.${device.id}.${device.first_seen}`;
    const wasAsked = localStorage.getItem(key);
    localStorage.setItem(key, "yes");
    return !wasAsked;
  });
  if (!isFirstVisit || device.purchased_on || device.retired) return null;

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const purchased_on = new FormData(event.currentTarget as HTMLFormElement).get("day");
    void action.run(() => call("PATCH", `/devices/${device.id}`, { purchased_on }));
  }
  return (
    <form class="notice" onSubmit={save}>
      <label>
        When did you buy it? With its warranty, Detent can then tell you whether you can still
        claim.
        <input name="day" type="date" min="1990-01-01" max={today()} required />
      </label>
      <div class="row">
        <button type="submit">Remember the date</button>
      </div>
      <Refused error={action.error} />
    </form>
  );
}
