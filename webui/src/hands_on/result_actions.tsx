import type { VNode } from "preact";
import { useAction, useApi } from "../api/hooks";
import type { Device, Reading, Result, Status } from "../api/types";
import { AnswerBox } from "../components/answer_box";
import { CopyButton } from "../components/copy_button";
import { Facts, Refused } from "../components/page";
import { saveAsHtml } from "../components/standalone";
import { FixLink } from "../fix/fix_link";
import { moment } from "../format";
import {
  figuresOf,
  mainReading,
  resultText,
  testNames,
  trackingFigures,
  variantText,
} from "./figures";
import type { Motion } from "./motion";
import { PictureButtons } from "./picture";
import { ReadingView } from "./reading";
import { ResultPicture } from "./result_picture";

function nextTest(result: Result, reading: Reading): [address: string, text: string] {
  if (reading.reading === "clicks" && reading.chatter > 0)
    return ["#/tests/switches", "Test the switches"];
  if (result.kind === "clicks") return ["#/tests/reaction", "Try your reaction time"];
  if (result.kind === "reaction") return ["#/tests/clicks", "Try your click speed"];
  return [`#/checkup/${result.device_id ?? ""}`, "Check the whole device"];
}

interface Props {
  result: Result;
  device?: Device;
  motion?: Motion;
  cpi?: number;
}

export function ResultPictureButtons(props: Props): VNode {
  const isDemo = useApi<Status>("/status").data?.demo;
  const picture = <ResultPicture {...props} isDemo={isDemo} />;
  return <PictureButtons picture={picture} name={testNames[props.result.kind]} />;
}

/** A single test's answer, the ways to copy and save it, and what to do after it. */
export function ResultActions(props: Props): VNode | null {
  const { result, device, cpi } = props;
  const action = useAction();
  const reading = mainReading(result);
  if (!reading) return null;
  const rank = result.kind === "clicks" ? `, ${result.rank}` : "";
  const title = `${testNames[result.kind]}: ${resultText(result)}${rank}`;
  const about = [
    device?.name,
    variantText(result),
    moment(result.at),
    `measured by Detent from the ${result.source}`,
  ]
    .filter(Boolean)
    .join(", ");
  const { answer } = result;
  const tracking = trackingFigures(reading, cpi);
  const figures = [...figuresOf(reading), ...tracking].map(([name, value]) => `${name}: ${value}`);
  const file = (
    <main class="report">
      <h1>{title}</h1>
      <p class="quiet">{about}</p>
      {answer && <AnswerBox answer={answer} tone={answer.state} />}
      <ReadingView
        reading={reading}
        isDevice={result.source === "device"}
        isLive={false}
        hasAnswer={Boolean(answer)}
      />
      {tracking.length > 0 && <Facts figures items={tracking} />}
    </main>
  );
  const [address, text] = nextTest(result, reading);
  const copied = [title, about, answer?.sentence, answer?.next_step, ...figures].filter(Boolean);
  const buttons = (
    <div class="row">
      {answer?.fault ? (
        <FixLink
          part={answer.part}
          fault={answer.fault}
          deviceId={result.device_id}
          findings={result.readings?.findings}
        />
      ) : (
        <a class="button" href={address}>
          {text}
        </a>
      )}
      <ResultPictureButtons {...props} />
      <CopyButton label="Copy the result" text={copied.join("\n")} />
      <button
        type="button"
        onClick={() => action.run(() => saveAsHtml(file, title, testNames[result.kind]))}
      >
        Save the result
      </button>
      <Refused error={action.error} />
    </div>
  );
  return answer ? (
    <section class={`panel lead ${answer.state}`} aria-label="Answer">
      <AnswerBox answer={answer} tone={answer.state}>
        {buttons}
      </AnswerBox>
    </section>
  ) : (
    buttons
  );
}
