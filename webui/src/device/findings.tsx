import type { VNode } from "preact";
import type { Finding } from "../api/types";
import { Table } from "../components/page";
import { day } from "../format";

/** What tests have found in a part, and when. */
export function FindingsTable({
  findings,
  isLinked,
}: {
  findings: Finding[];
  isLinked?: boolean;
}): VNode {
  return (
    <Table
      head={["Tested on", "What the test found"]}
      rows={findings.map(({ at, result_id, sentence }) => [
        at && (isLinked ? <a href={`#/results/${result_id}`}>{day(at)}</a> : day(at)),
        sentence,
      ])}
    />
  );
}
