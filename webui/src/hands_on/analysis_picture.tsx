import type { VNode } from "preact";
import type { Analysis } from "../api/types";
import { Exhibits } from "../components/exhibits";
import { StateBadge } from "../components/health";
import { Table } from "../components/page";
import { isFaulty } from "../devices";
import { count } from "../format";
import { stateName, tallyText, wordsFor } from "../parts";
import { hertz } from "./figures";
import { Picture } from "./picture";
import { mainFigures, PictureChart } from "./result_picture";

/** One device of a recording. It leads with its worst fault, or else with its polling rate. */
export function AnalysisPicture(props: {
  device: Analysis["devices"][number];
  format: string;
  cpi?: number;
}): VNode {
  const { device, format, cpi } = props;
  const judged = device.health.filter(({ state }) => state !== "not_applicable");
  const [worst] = judged
    .filter(({ score }) => score !== null)
    .sort((a, b) => (a.score ?? 0) - (b.score ?? 0));
  const hz = device.polling?.measured_hz;
  const lead = worst && (isFaulty(worst) || !hz) ? worst : undefined;
  const grade = device.graded && lead?.part === "wheel" && device.wheel_test?.grade;
  const reading = device.controller ?? (grade ? device.wheel_test : device.polling);
  return (
    <Picture
      title={lead ? wordsFor(lead.part).name : hz ? "Polling rate" : "Recording"}
      device={device.name}
      figure={lead ? `${count(lead.score ?? 0)} of 100` : hz ? hertz(hz) : "No verdict"}
      rank={grade ? `Grade ${grade}` : lead && stateName(lead.state, lead.question)}
      tone={lead?.state}
      marks={["From a recording"]}
      sentence={lead?.verdict.fault ? `${lead.verdict.headline}.` : undefined}
      facts={reading ? mainFigures(reading, cpi) : []}
      footer={`Analyzed by Detent. Format: ${format}`}
    >
      {judged.length > 0 && (
        <Table
          head={["Part", "State", "Found"]}
          rows={judged.map((health) => [
            wordsFor(health.part).name,
            <StateBadge state={health.state} question={health.question} />,
            health.uses > 0 && tallyText(health.part, health),
          ])}
        />
      )}
      {reading && <PictureChart reading={reading} motion={device.motion} cpi={cpi} />}
      {!reading && lead?.evidence && (
        <Exhibits
          part={lead.part}
          exhibits={lead.evidence.slice(0, 2).map((events) => ({ events }))}
        />
      )}
    </Picture>
  );
}
