import type { VNode } from "preact";
import type { ChatterReading } from "../api/types";
import { ScoreRing, StateBadge } from "../components/health";
import { Table } from "../components/page";
import { count } from "../format";

export function ChatterVerdict({
  reading,
  hasAnswer,
}: {
  reading: ChatterReading;
  hasAnswer: boolean;
}): VNode {
  const { state } = reading;
  const mayBeHidden = state === "not_applicable";
  return (
    <div class="summary">
      <ScoreRing score={mayBeHidden || state === "learning" ? null : reading.score} state={state} />
      <div>
        <StateBadge state={state} />
        <p>{(mayBeHidden || !hasAnswer) && reading.advice}</p>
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
