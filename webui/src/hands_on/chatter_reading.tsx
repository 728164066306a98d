import type { VNode } from "preact";
import type { ChatterReading } from "../api/types";
import { ScoreRing, StateBadge } from "../components/health";
import { Table } from "../components/page";
import { count } from "../format";

export function ChatterVerdict({
  reading,
  isDevice,
  hasAnswer,
}: {
  reading: ChatterReading;
  isDevice: boolean;
  hasAnswer: boolean;
}): VNode {
  // Results from earlier versions call this case healthy, so the page checks for it too.
  const mayBeHidden = !isDevice && !reading.keys && reading.chatters === 0;
  const state = mayBeHidden ? "not_applicable" : reading.state;
  return (
    <div class="summary">
      <ScoreRing score={mayBeHidden || state === "learning" ? null : reading.score} state={state} />
      <div>
        <StateBadge state={state} />
        <p>
          {mayBeHidden
            ? "No false click reached the browser. The desktop may have hidden one, so only the device can show that a switch is healthy."
            : !hasAnswer && reading.advice}
        </p>
        {reading.note && <p class="notice">{reading.note}</p>}
      </div>
    </div>
  );
}

export function ChatterTable({
  reading: { keys, contacts },
}: {
  reading: ChatterReading;
}): VNode | null {
  return contacts.length === 0 ? null : (
    <Table
      head={keys ? ["Key", "Typed twice"] : ["Button", "Presses", "Double clicks", "Broken drags"]}
      rows={contacts.map(({ name, presses, chatters, broken_holds }) => [
        name,
        ...(keys ? [chatters] : [presses ?? 0, chatters - broken_holds, broken_holds]).map(count),
      ])}
    />
  );
}
