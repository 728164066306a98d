import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { Part, Trend } from "../api/types";
import { Empty, Panel, Table } from "../components/page";
import { useWidth } from "../components/use_width";
import { day, toDate } from "../format";
import { percent } from "../hands_on/figures";
import { wordsFor } from "../parts";
import { MarkList } from "./trend_panel";
import { Zones } from "./zones";

const [left, top, bottom] = [40, 8, 228];

interface Props {
  trend: Trend;
  part: Part;
}

function testsIn({ marks }: Trend): Trend["marks"] {
  return marks.filter(({ kind, offset }) => kind === "test" && typeof offset === "number");
}

export function StickChart({ trend, part, width }: Props & { width: number }): VNode {
  const tests = testsIn(trend);
  const { noisy = 0, worn = 0, failing = 0 } = wordsFor(part).thresholds ?? {};
  const highest = Math.max(1.3 * failing, ...tests.map(({ offset }) => 1.1 * (offset ?? 0)));
  const times = tests.map(({ at }) => toDate(at).getTime());
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const x = (time = 0) =>
    left + 16 + (width - left - 32) * (last > first ? (time - first) / (last - first) : 0.5);
  const y = (offset: number) => bottom - ((bottom - top) * offset) / highest;
  const places = tests.map(({ offset }, i) => `${x(times[i])} ${y(offset ?? 0)}`);
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${width} ${bottom + 24}`}
      role="img"
      aria-label="How far off centre the stick rested in each test"
    >
      <Zones left={left} right={width} edges={[0, noisy, worn, failing, highest].map(y)} />
      {[0, noisy, worn, failing].map((value) => (
        <text key={value} x={left - 6} y={y(value) + 4} text-anchor="end">
          {value}%
        </text>
      ))}
      <path class="line" d={`M${places.join("L")}`} />
      <path class="line dots" d={places.map((place) => `M${place}h0`).join("")} />
      {[tests[0], tests.at(-1)].map((test, i) => (
        <text x={i ? width : left} y={bottom + 18} text-anchor={i ? "end" : "start"}>
          {test && day(test.at)}
        </text>
      ))}
    </svg>
  );
}

export function StickTests({ trend, isLinked }: { trend: Trend; isLinked?: boolean }): VNode {
  return (
    <Table
      head={["Test", "Off centre by", "Score"]}
      rows={testsIn(trend)
        .toReversed()
        .map(({ id, at, offset, score }) => [
          isLinked ? <a href={`#/results/${id}`}>{day(at)}</a> : day(at),
          percent(offset ?? null),
          score,
        ])}
    />
  );
}

function Sized(props: Props): VNode {
  const [box, width] = useWidth<HTMLDivElement>();
  return <div ref={box}>{width > 0 && <StickChart {...props} width={width} />}</div>;
}

export function StickTrendPanel({ deviceId, part }: { deviceId: number; part: Part }): VNode {
  const trend = useApi<Trend>(`/devices/${deviceId}/trend?range=all&part=${part}`).data;
  return (
    <Panel
      title="Trend"
      lead="How far from its centre the stick came to rest, in each test and when left alone."
    >
      {trend &&
        (testsIn(trend).length === 0 ? (
          <Empty>
            Each controller test appears here, and so does where the stick rests when left alone.
          </Empty>
        ) : (
          <>
            <Sized trend={trend} part={part} />
            <details>
              <summary>Show the tests</summary>
              <StickTests trend={trend} isLinked />
            </details>
          </>
        ))}
      {trend && (
        <MarkList
          trend={{ ...trend, marks: trend.marks.filter(({ sentence }) => sentence).slice(-3) }}
          part={part}
          isLinked
        />
      )}
    </Panel>
  );
}
