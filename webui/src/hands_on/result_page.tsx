import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { Device, Result } from "../api/types";
import { SheetView } from "../checkup/sheet";
import { AnswerBox } from "../components/answer_box";
import { Empty, Page, Panel, Refused } from "../components/page";
import { FixLink } from "../fix/fix_link";
import { moment } from "../format";
import { testAddress } from "../parts";
import { ClickScore } from "./clicks_reading";
import { mainReading, resultText, testNames, variantText } from "./figures";
import { intervalsFromPlot } from "./intervals";
import { ResultView } from "./outcome";
import { ResultPictureButtons } from "./result_actions";

export function ResultPage({ id, devices }: { id: number; devices: Device[] }): VNode {
  const { data: result, error } = useApi<Result>(`/results/${id}`);
  const intervals = useMemo(() => intervalsFromPlot(result?.plot ?? []), [result?.id]);
  const device = devices.find(({ id }) => id === result?.device_id);
  const sheet = result?.readings?.sheet;
  const isStep =
    result && (["checkup", "buttons"].includes(result.kind) || result.variant === "step");
  const reading = mainReading(result ?? {});
  return (
    <Page
      title={result ? testNames[result.kind] : "Result"}
      lead={result && [variantText(result), moment(result.at)].filter(Boolean).join(" · ")}
      actions={
        <a
          class="button"
          href={
            result?.kind === "hands_off"
              ? testAddress(result.kind)
              : isStep
                ? `#/checkup/${device && !device.retired ? device.id : ""}`
                : result
                  ? `#/tests/${result.kind}?variant=${result.variant.replace("-touch", "")}`
                  : "#/tests"
          }
        >
          Test again
        </a>
      }
    >
      {error?.status === 404 ? (
        <Empty>There is no such result. It may have been deleted.</Empty>
      ) : (
        <Refused error={error?.message} />
      )}
      {result && sheet && <SheetView result={result} sheet={sheet} />}
      {reading?.reading === "clicks" && <ClickScore clicks={reading} />}
      {result && reading && <ResultView result={result} device={device} intervals={intervals} />}
      {result?.kind === "hands_off" && (
        <Panel title={`${device?.name ?? "The device"}, left alone for ${resultText(result)}`}>
          {result.answer?.fault ? (
            <AnswerBox answer={result.answer} tone={result.answer.state}>
              <div class="row">
                <FixLink
                  part={result.answer.part}
                  fault={result.answer.fault}
                  deviceId={device?.id}
                />
              </div>
            </AnswerBox>
          ) : (
            <p>Nothing happened by itself.</p>
          )}
          <div class="row">
            <ResultPictureButtons result={result} device={device} />
          </div>
        </Panel>
      )}
      {result?.variant === "rest" && (
        <p>
          Detent looked at the controller now and then while it was connected, and saw the same on
          three different days. Only the controller test looks at its range and its buttons.
        </p>
      )}
    </Page>
  );
}
