import type { Result } from "../api/types";
import { plottable } from "./intervals";

/** A mouse's motion, which only the page that took the test or gave the file ever has. */
export type Motion = NonNullable<Result["motion"]>;

/** A motion in the form that the charts take. Each list before `speedSeconds` goes by report. */
export interface MotionSeries {
  seconds: Float64Array;
  /** From the second report on. */
  intervals: Float64Array;
  counts: [x: number[], y: number[]];
  places: [x: Float64Array, y: Float64Array];
  speedSeconds: Float64Array;
  speeds: number[];
  /** The most counts in a report that is no part of a slip. */
  mostCounts: number;
}

function runningSums(values: number[]): Float64Array {
  let sum = 0;
  return new Float64Array(values).map((value) => {
    sum += value;
    return sum;
  });
}

function mostCountsIn({ x, y, slips }: Motion, us: Float64Array): number {
  const sizes = new Uint16Array(us.length).map((_, i) =>
    Math.max(Math.abs(x[i] ?? 0), Math.abs(y[i] ?? 0)),
  );
  for (const { begin_ms, end_ms } of slips)
    sizes.fill(0, placeOf(1000 * (begin_ms - 2), us), placeOf(1000 * (end_ms + 2), us));
  return sizes.reduce((most, size) => Math.max(most, size), 1);
}

export function seriesOf(motion: Motion): MotionSeries {
  const { report_us, x, y, speed_ms, speeds } = motion;
  const us = new Float64Array(report_us);
  return {
    seconds: us.map((at) => at / 1e6),
    intervals: us.subarray(1).map((at, i) => plottable((at - (us[i] ?? 0)) / 1000)),
    counts: [x, y],
    places: [runningSums(x), runningSums(y)],
    speedSeconds: new Float64Array(speed_ms).map((ms) => ms / 1000),
    speeds,
    mostCounts: mostCountsIn(motion, us),
  };
}

/** The place of the first of these ascending times that is not before `at`. */
export function placeOf(at: number, times: Float64Array): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((times[middle] ?? 0) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}
