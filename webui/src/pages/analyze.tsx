import { Fragment, type VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { analyze as postRecording } from "../api/client";
import { useApi } from "../api/hooks";
import type { Analysis, Health, Stick } from "../api/types";
import { CopyButton } from "../components/copy_button";
import { Exhibits, exhibitsKey } from "../components/exhibits";
import { FileButton, Working } from "../components/files";
import { HealthSummary } from "../components/health";
import { Page, Panel, Refused } from "../components/page";
import { ChatteringKeys } from "../device/keys_panel";
import { isFaulty } from "../devices";
import { FixLink } from "../fix/fix_link";
import { plural } from "../format";
import { AnalysisPicture } from "../hands_on/analysis_picture";
import { StickFigures } from "../hands_on/controller_reading";
import { PictureButtons } from "../hands_on/picture";
import { ReadingView } from "../hands_on/reading";
import { ReportCharts } from "../hands_on/report_charts";
import { TrackingView, useCpiOfRecording } from "../hands_on/tracking";
import { useWindowEvent } from "../hands_on/use_session";
import { tallyText, wordsFor } from "../parts";
import { RecordingSteps } from "./recording_steps";

function NextStep({ health: { part, verdict, findings } }: { health: Health }): VNode | null {
  return (
    verdict.fault && (
      <>
        <p class="advice">{verdict.advice}</p>
        <div class="row">
          <FixLink part={part} fault={verdict.fault} findings={findings} />
        </div>
      </>
    )
  );
}

function PartFinding({ health, stick }: { health: Health; stick?: Stick }): VNode {
  const { part, first_alert_at_use: alertAt, evidence = [] } = health;
  const recoveredAt = health.recovered_at_use;
  const { name, use } = wordsFor(part);
  if (health.state === "not_applicable")
    return (
      <p>
        <strong>{name}:</strong> {health.uses > 0 && `${plural(health.uses, ...use)}, `}no verdict.
      </p>
    );
  return (
    <>
      <h3>
        {name}
        {health.uses > 0 && `: ${tallyText(part, health, health.kinds)}`}
      </h3>
      {alertAt && recoveredAt && (
        <p class="notice">
          <strong>Recovered.</strong> Detent would have raised an alert after{" "}
          {plural(alertAt, ...use)}. The fault then stopped or became rare, and the alert would have
          closed after {plural(recoveredAt, ...use)}. The score is for recent use. Such a fault can
          come back.
        </p>
      )}
      <HealthSummary health={health} />
      {isFaulty(health) && health.faults > 0 && health.state !== "failing" && health.uses < 500 && (
        <p class="quiet">
          This recording is too short to show how bad the fault is. If it goes on at this rate, a
          longer recording can get a worse verdict.
        </p>
      )}
      <NextStep health={health} />
      {stick && <StickFigures stick={stick} />}
      {alertAt && !recoveredAt && (
        <p>Detent would have raised an alert after {plural(alertAt, ...use)}.</p>
      )}
      {evidence.length > 0 && (
        <>
          <p class="quiet">{exhibitsKey(part)}</p>
          <Exhibits part={part} exhibits={evidence.map((events) => ({ events }))} />
        </>
      )}
    </>
  );
}

function DeviceFinding(props: { device: Analysis["devices"][number]; format: string }): VNode {
  const { device } = props;
  const cpi = useCpiOfRecording(device.cpi);
  const picture = <AnalysisPicture {...props} cpi={cpi.value} />;
  return (
    <Panel
      title={device.name}
      actions={
        <div class="row">
          <PictureButtons picture={picture} name={device.name} />
        </div>
      }
    >
      {device.health.map((health) =>
        health.part === "wheel" && device.graded && device.wheel_test ? (
          <Fragment key={health.part}>
            <h3>Scroll wheel: grade {device.wheel_test.grade}</h3>
            <NextStep health={health} />
            <ReadingView reading={device.wheel_test} isDevice isLive={false} hasAnswer />
          </Fragment>
        ) : (
          <PartFinding
            key={health.part}
            health={health}
            stick={device.controller?.sticks.find(({ part }) => part === health.part)}
          />
        ),
      )}
      {device.keys.length > 0 && <ChatteringKeys keys={device.keys} />}
      {device.notes.map((note) => (
        <p key={note} class="notice">
          {note}
        </p>
      ))}

      {device.polling && (
        <>
          <h3>Polling rate</h3>
          <ReadingView reading={device.polling} isDevice isLive={false} />
          <TrackingView polling={device.polling} cpi={cpi} />
          <ReportCharts polling={device.polling} motion={device.motion} cpi={cpi.value} />
        </>
      )}
    </Panel>
  );
}

/** The latest recording that was given. It has neither an analysis nor an error while it is read. */
interface Attempt {
  recording: Blob;
  name: string;
  analysis?: Analysis;
  error?: string;
}

const pastedText = "the pasted text";
const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function AnalyzePage(): VNode {
  const [attempt, setAttempt] = useState<Attempt>();
  const awaited = useRef<Attempt>();
  const [text, setText] = useState("");
  const [isDragging, setDragging] = useState(false);
  const [otherFiles, setOtherFiles] = useState(0);
  const [isWheelTest, setWheelTest] = useState(false);
  const formats = useApi<string[]>("/recording-formats").data;
  const analysis = attempt?.analysis;

  function begin(next?: Attempt): void {
    awaited.current = next;
    setAttempt(next);
    setOtherFiles(0);
  }

  async function judge(recording: Blob, name: string, asTest = isWheelTest): Promise<void> {
    const started = { recording, name };
    begin(started);
    const outcome = await postRecording(recording, asTest).then(
      (found) => ({ analysis: found }),
      (refusal: Error) => ({
        error: `Cannot read ${name}: ${refusal.message.replace(/^Cannot read this: /, "")}`,
      }),
    );
    // An answer that comes after another recording was given is dropped.
    if (awaited.current === started) setAttempt({ ...started, ...outcome });
  }

  function judgeFile(file: File): void {
    setText("");
    void judge(file, file.name ? `“${file.name}”` : pastedText);
  }

  // A file can be dropped anywhere on the page, since the browser would otherwise open it.
  useWindowEvent("dragover", true, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("dragleave", true, () => setDragging(false));
  useWindowEvent("drop", true, (event) => {
    setDragging(false);
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory) {
      const error = `“${file.name}” is a folder. Open it, and drop the recording that is inside.`;
      return begin({ recording: file, name: `“${file.name}”`, error });
    }
    judgeFile(file);
    setOtherFiles(others.length);
  });

  // A long paste would make the box crawl, so it is judged without being shown.
  function paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length < 200_000) return;
    event.preventDefault();
    judgeFile(new File([pasted], ""));
  }

  return (
    <Page
      title="Analyze a recording"
      lead={`${formats ? `From ${anyOf.format(formats)}. ` : ""}Nothing is stored.`}
    >
      <form
        class={isDragging ? "panel dragging" : "panel"}
        onSubmit={(event) => {
          event.preventDefault();
          void judge(new Blob([text]), pastedText);
        }}
      >
        <label>
          Paste the output here, or drop a file
          <textarea
            required
            wrap="off"
            spellcheck={false}
            value={text}
            onInput={(event) => {
              setText(event.currentTarget.value);
              begin();
            }}
            onPaste={paste}
          />
        </label>
        <label class="check">
          <input
            type="checkbox"
            checked={isWheelTest}
            onChange={({ currentTarget: { checked } }) => {
              setWheelTest(checked);
              if (attempt) void judge(attempt.recording, attempt.name, checked);
            }}
          />
          This recording is a deliberate wheel test, so give it a grade
        </label>
        <div class="row">
          <button type="submit" class="primary">
            Analyze
          </button>
          <FileButton label="Choose a file…" onChosen={judgeFile} />
          {attempt && !analysis && !attempt.error && <Working doing={`Reading ${attempt.name}`} />}
        </div>
        <Refused error={attempt?.error} />
        <RecordingSteps />
      </form>
      <div role="status">
        {otherFiles > 0 && (
          <p class="notice">
            Detent reads one file at a time, so it left out {plural(otherFiles, "other file")}.
          </p>
        )}
        {analysis && (
          <p>
            <strong>
              Results for {attempt.name}. Format: {analysis.format}.
            </strong>{" "}
            {analysis.notes.join(" ")}
          </p>
        )}
      </div>
      {analysis && (
        <div class="row">
          <CopyButton label="Copy the result" text={analysis.text} />
        </div>
      )}
      {analysis?.devices.map((device) => (
        <DeviceFinding device={device} format={analysis.format} />
      ))}
    </Page>
  );
}
