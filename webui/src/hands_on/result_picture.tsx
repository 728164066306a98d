import type { VNode } from "preact";
import type { Device, Reading, Result } from "../api/types";
import { moment } from "../format";
import { stateName, type Tone } from "../parts";
import { ButtonChips, StickPictures } from "./controller_reading";
import {
  type Figure,
  figuresOf,
  mainReading,
  outcomeText,
  testNames,
  trackingFigures,
  variantText,
} from "./figures";
import type { Motion } from "./motion";
import { Picture } from "./picture";
import { chartOf } from "./reading";
import { MotionOverview } from "./report_charts";

// The picture's large figure and its rank say these already, or they are too fine for a chat.
const leftOut = /^(Score|Grade|Measured|Rate|Mean|Median|Longest|Reports|Lost by Detent)$|percent/;

/** The few numbers of a reading that a picture has room for. */
export function mainFigures(reading: Reading, cpi?: number): Figure[] {
  if (reading.reading === "controller")
    return figuresOf(reading).filter(([name]) => /off centre|dead zone|goes to/.test(name));
  const figures = figuresOf(reading).filter(([name]) => !leftOut.test(name));
  return [...figures, ...trackingFigures(reading, cpi)];
}

export function PictureChart(props: { reading: Reading; motion?: Motion; cpi?: number }): VNode {
  const { reading, motion, cpi } = props;
  if (reading.reading === "controller") return <StickPictures reading={reading} />;
  if (reading.reading === "buttons") return <ButtonChips buttons={reading.buttons} />;
  return (
    <>
      {chartOf(reading)}
      {motion && reading.reading === "polling" && (
        <MotionOverview motion={motion} polling={reading} cpi={cpi} />
      )}
    </>
  );
}

function rankOf({ kind, rank, has_verdict }: Result, reading?: Reading): [string?, Tone?] {
  const state = has_verdict && reading && "state" in reading ? reading.state : undefined;
  if (rank) return [kind === "wheel" ? `Grade ${rank}` : rank, state];
  return state ? [stateName(state), state] : [];
}

export function ResultPicture(props: {
  result: Result;
  device?: Device;
  isDemo?: boolean;
  motion?: Motion;
  cpi?: number;
}): VNode {
  const { result, device, isDemo, motion, cpi } = props;
  const reading = mainReading(result);
  const [rank, tone] = rankOf(result, reading);
  const isWatch = result.kind === "hands_off";
  return (
    <Picture
      title={[testNames[result.kind], variantText(result)].filter(Boolean).join(" · ")}
      device={device?.name}
      figure={outcomeText(result)}
      rank={rank}
      tone={tone}
      marks={[
        !result.verified && "Unverified",
        result.lower_bound && "Lower bound",
        reading?.reading === "clicks" && reading.chatter > 0 && "Some clicks may count twice",
        result.source === "browser" && "Measured in the browser",
        (isDemo || device?.simulated) && "Demo, with simulated devices",
      ]}
      sentence={result.answer?.sentence ?? (isWatch ? "Nothing happened by itself." : undefined)}
      facts={reading && mainFigures(reading, cpi)}
      footer={`Measured by Detent from the ${result.source}, ${moment(result.at)}`}
    >
      {reading && <PictureChart reading={reading} motion={motion} cpi={cpi} />}
    </Picture>
  );
}
