import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { Device, Readings, Result, TestKind } from "../api/types";
import { Panel, Refused, Table } from "../components/page";
import { ProblemNotice } from "../components/problem";
import { plural } from "../format";
import { figuresOf, hertz } from "./figures";
import type { Intervals } from "./intervals";
import type { Motion } from "./motion";
import { ReadingView } from "./reading";
import { ReportCharts } from "./report_charts";
import { ResultActions } from "./result_actions";
import { type Cpi, TrackingView, useCpiOfDevice } from "./tracking";
import type { TestControl } from "./use_session";

interface Props {
  kind: TestKind;
  readings: Readings;
  device?: Device;
  isLive: boolean;
  hasAnswer: boolean;
  intervals?: Intervals;
  motion?: Motion;
  cpi?: Cpi;
}

function deviceLead({ kind, readings, device }: Props): string {
  const facts = [device?.name];
  if (kind === "polling" && readings.advertised_hz)
    facts.push(`its USB descriptor advertises ${hertz(readings.advertised_hz)}`);
  if (kind === "polling" && device?.kind === "controller") {
    facts.push(
      readings.raw_reports ? "every raw report" : "only its changes, so this may read low",
    );
  }
  return facts.filter(Boolean).join(" · ");
}

function WithRepair({ readings, isOn }: { readings: Readings; isOn: boolean }): VNode | null {
  const { device: raw, repaired } = readings;
  if (raw?.reading !== "wheel" || repaired?.reading !== "wheel") return null;
  if (!isOn && raw.reversed_events === 0) return null;
  const after = new Map(figuresOf(repaired));
  return (
    <Panel
      title="With and without repair"
      lead="The same scrolling, as the wheel sent it and as repair passes it on."
    >
      <Table
        head={["Figure", "As the wheel sent it", "With repair"]}
        rows={figuresOf(raw)
          .filter(([name]) => ["Score", "Grade", "Events", "Reversed"].includes(name))
          .map(([name, value]) => [name, value, after.get(name)])}
      />
    </Panel>
  );
}

/** The device's reading and the browser's, where each exists. */
function Outcome(props: Props): VNode {
  const { kind, readings, device, isLive, hasAnswer, intervals, motion, cpi } = props;
  const polling = !isLive && readings.device?.reading === "polling" ? readings.device : undefined;
  // A click test has one score, so the browser's count is only a remark on the device's.
  const [clicks, seen] = [readings.device, readings.browser].map((reading) =>
    reading?.reading === "clicks" ? reading.clicks : undefined,
  );
  const method = (
    <a href={`#/method/${kind === "switches" || kind === "keys" ? "chatter" : kind}`}>
      How this is measured
    </a>
  );
  return (
    <>
      {readings.points_to_software && !isLive && (
        <p class="notice">
          The device was clean and the browser's events were not. That points to software, such as a
          remapper or a smooth-scrolling tool, and not to the wheel.
        </p>
      )}

      <WithRepair readings={readings} isOn={device?.repair.on ?? false} />
      {readings.device && (
        <Panel title="From the device" lead={deviceLead(props)} actions={method}>
          <ReadingView reading={readings.device} isDevice isLive={isLive} hasAnswer={hasAnswer} />
          {polling && cpi && <TrackingView polling={polling} cpi={cpi} />}
          <ReportCharts intervals={intervals} polling={polling} motion={motion} cpi={cpi?.value} />
          {polling?.tracking && !motion && (
            <p class="quiet">
              Motion is never stored, so its charts are shown only right after the test.
            </p>
          )}
          {clicks !== undefined && seen !== undefined && seen !== clicks && (
            <p class="quiet">The browser saw {plural(seen, "click")}.</p>
          )}
        </Panel>
      )}
      {readings.browser && clicks === undefined && (
        <Panel title="From the browser" actions={method}>
          <ReadingView
            reading={readings.browser}
            isDevice={false}
            isLive={isLive}
            hasAnswer={hasAnswer}
          />
        </Panel>
      )}
    </>
  );
}

interface ResultProps {
  result: Result;
  device?: Device;
  intervals?: Intervals;
  motion?: Motion;
}

/** A single test's answer, the ways to take it away, and its readings. */
export function ResultView({ result, device, intervals, motion }: ResultProps): VNode {
  const cpi = useCpiOfDevice(result.device_id);
  return (
    <>
      <ResultActions result={result} device={device} motion={motion} cpi={cpi.value} />
      {result.readings && result.variant !== "rest" && (
        <Outcome
          kind={result.kind}
          readings={result.readings}
          isLive={false}
          hasAnswer={Boolean(result.answer)}
          {...{ device, intervals, motion, cpi }}
        />
      )}
    </>
  );
}

/** Follows the stored result, whose next step can change, and which can be deleted from the history. */
function FinishedTest(props: ResultProps & { onDeleted: () => void }): VNode {
  const { data, error } = useApi<Result>(`/results/${props.result.id}`);
  useLayoutEffect(() => {
    if (error?.status === 404) props.onDeleted();
  }, [error]);
  return <ResultView {...props} result={data ?? props.result} motion={props.result.motion} />;
}

/** What a test's page shows below its pad: the live figures, the result, or why there is none. */
export function TestOutcome(props: {
  kind: TestKind;
  test: TestControl;
  devices: Device[];
  intervals?: Intervals;
}): VNode {
  const { kind, test, devices, intervals } = props;
  const device = devices.find(({ id }) => id === (test.result ?? test.progress)?.device_id);
  return (
    <>
      <Refused error={test.error} />
      {test.result?.stored_while_paused && (
        <p class="notice">
          <span>
            Detent is paused, but this result was stored, because you took the test yourself. You
            can <a href={`#/results/${test.result.id}`}>delete it</a>.
          </span>
        </p>
      )}
      {test.result && (
        <FinishedTest
          key={test.result.id}
          onDeleted={test.reset}
          result={test.result}
          {...{ device, intervals }}
        />
      )}
      {test.progress && (
        <Outcome
          readings={test.progress.readings}
          isLive
          hasAnswer={false}
          {...{ kind, device, intervals }}
        />
      )}
      {test.result?.source === "browser" &&
        test.started?.problems.map((problem) => <ProblemNotice problem={problem} />)}
    </>
  );
}
