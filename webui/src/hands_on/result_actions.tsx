import type { VNode } from "preact";
import { useAction } from "../api/hooks";
import type { Device, Reading, Result } from "../api/types";
import { AnswerBox } from "../components/answer_box";
import { CopyButton } from "../components/copy_button";
import { Refused } from "../components/page";
import { saveAsHtml } from "../components/standalone";
import { FixLink } from "../fix/fix_link";
import { moment } from "../format";
import { figuresOf, mainReading, resultText, testNames, variantText } from "./figures";
import { ReadingView } from "./reading";

function nextTest(result: Result, reading: Reading): [address: string, text: string] {
  if (reading.reading === "clicks" && reading.chatter > 0)
    return ["#/tests/switches", "Test the switches"];
  if (result.kind === "clicks") return ["#/tests/reaction", "Try your reaction time"];
  if (result.kind === "reaction") return ["#/tests/clicks", "Try your click speed"];
  return [`#/checkup/${result.device_id ?? ""}`, "Check the whole device"];
}

/** A single test's answer, the ways to copy and save it, and what to do after it. */
export function ResultActions({
  result,
  device,
}: {
  result: Result;
  device?: Device;
}): VNode | null {
  const action = useAction();
  const reading = mainReading(result);
  if (!reading) return null;
  const title = `${testNames[result.kind]}: ${resultText(result)}`;
  const about = [
    device?.name,
    variantText(result),
    moment(result.at),
    `measured by Detent from the ${result.source}`,
  ]
    .filter(Boolean)
    .join(", ");
  const { answer } = result;
  const figures = figuresOf(reading).map(([name, value]) => `${name}: ${value}`);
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
