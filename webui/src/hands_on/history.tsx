import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Device, Result, Results, TestKind } from "../api/types";
import { ConfirmButton } from "../components/confirm";
import { Empty, Facts, Panel, Table } from "../components/page";
import { label, moment } from "../format";
import {
  type Figure,
  figuresOf,
  mainReading,
  resultText,
  trackingFigures,
  valueText,
  variantText,
} from "./figures";
import { useCpiOfDevice } from "./tracking";

const attemptsShown = 20;

function deviceName(result: Result, devices: Device[]): string {
  return devices.find(({ id }) => id === result.device_id)?.name ?? "Unknown";
}

/** What the list and a comparison both say about a result. */
function factsOf(result: Result, devices: Device[]): Figure[] {
  const variant = variantText(result);
  const facts: Figure[] = [["Result", resultText(result)]];
  if (result.kind === "clicks") facts.push(["Rank", result.rank ?? "–"]);
  if (result.kind === "wheel") facts.push(["Grade", result.rank ?? "–"]);
  if (variant) facts.push(["Variant", variant]);
  return [...facts, ["Device", deviceName(result, devices)], ["Source", label(result.source)]];
}

function Comparison({ ids, devices }: { ids: number[]; devices: Device[] }): VNode | null {
  const results = [
    useApi<Result>(`/results/${ids[0]}`).data,
    useApi<Result>(`/results/${ids[1]}`).data,
  ];
  const cpis = [useCpiOfDevice(results[0]?.device_id), useCpiOfDevice(results[1]?.device_id)];
  const columns = results.flatMap((result, i) => {
    const reading = result && mainReading(result);
    if (!result || !reading) return [];
    const about: Figure[] = [["When", moment(result.at)], ...factsOf(result, devices)];
    // The score and the grade are above already, where the test had a verdict.
    const figures = figuresOf(reading).filter(([name]) => name !== "Score" && name !== "Grade");
    return new Map([...about, ...figures, ...trackingFigures(reading, cpis[i]?.value)]);
  });
  const names = new Set(columns.flatMap((column) => [...column.keys()]));
  return columns.length < 2 ? null : (
    <section class="stack" aria-label="Comparison">
      <h3>Comparison</h3>
      <Table
        head={["Figure", "Earlier", "Later"]}
        rows={[...names].map((name) => [name, ...columns.map((column) => column.get(name) ?? "–")])}
      />
    </section>
  );
}

interface Props {
  kind: TestKind;
  variant?: string;
  title?: string;
  devices: Device[];
}

export function History({ kind, variant, title = "History", devices }: Props): VNode {
  const history = useApi<Results>(
    `/results?kind=${kind}${variant ? `&variant=${variant}` : ""}`,
  ).data;
  const [ticked, setTicked] = useState<number[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  const all = history?.results ?? [];
  // The list is in order of time, newest first. Ids are not, after an import.
  const compared = all.flatMap(({ id }) => (ticked.includes(id) ? id : [])).reverse();
  // The best result, and the average of a single one, read as they do in their row.
  const recordText = (value: number | null) =>
    valueText(kind, value, all.find((result) => result.value === value)?.next_cps);
  const toggle = (id: number) =>
    setTicked((old) =>
      old.includes(id) ? old.filter((one) => one !== id) : [...old, id].slice(-2),
    );

  const row = (result: Result) => [
    <input
      type="checkbox"
      aria-label={`Compare the result of ${moment(result.at)}`}
      checked={compared.includes(result.id)}
      onChange={() => toggle(result.id)}
    />,
    <a href={`#/results/${result.id}`}>{moment(result.at)}</a>,
    ...factsOf(result, devices).map(([, text]) => text),
    <ConfirmButton
      key={result.id}
      label="Delete"
      question="Delete this result?"
      confirm="Delete it"
      onConfirm={() => call("DELETE", `/results/${result.id}`)}
    >
      <p>This cannot be undone.</p>
    </ConfirmButton>,
  ];
  return (
    <Panel title={title} lead={all.length > 1 && "Tick two results to compare them."}>
      {history && all.length === 0 && (
        <Empty>Your results will be kept here, to compare with later ones.</Empty>
      )}
      {history && all[0] && (
        <>
          {/* One result is its own average and best, and no CPI is better than another. */}
          {history.best !== null && all.length > 1 && kind !== "cpi" && (
            <Facts
              figures
              items={[
                [`Average of the last ${attemptsShown}`, recordText(history.average)],
                [
                  kind === "polling" || kind === "rollover" ? "Highest" : "Best",
                  recordText(history.best),
                ],
              ]}
            />
          )}
          {compared.length === 2 && (
            <Comparison key={compared.join()} ids={compared} devices={devices} />
          )}
          <div class="history">
            <Table
              head={[
                "Compare",
                "When",
                ...factsOf(all[0], devices).map(([name]) => name),
                "Delete",
              ]}
              rows={(showsAll ? all : all.slice(0, attemptsShown)).map(row)}
            />
          </div>
          {!showsAll && all.length > attemptsShown && (
            <button type="button" onClick={() => setShowsAll(true)}>
              Show all {all.length}
            </button>
          )}
        </>
      )}
    </Panel>
  );
}
