import type { Progress } from "../api/types";

/** Seconds, and the interval that ended then in milliseconds. Both may grow between renders. */
export type Intervals = [number[], number[]];

/** A logarithmic scale has no place for zero. */
export function plottable(interval: number): number {
  return Math.max(0.01, interval);
}

export function intervalsFromPlot(plot: number[][]): Intervals {
  return [plot.map(([ms = 0]) => ms / 1000), plot.map(([, interval = 0]) => plottable(interval))];
}

/** The picked device's intervals, gathered from the live answers. */
export class IntervalLog {
  data: Intervals = [[], []];
  private device: number | null = null;
  private first?: number;
  private last?: number;

  add({ device_id, report_times }: Progress): void {
    if (device_id !== this.device) Object.assign(this, new IntervalLog(), { device: device_id });
    for (const ms of report_times) {
      this.first ??= ms;
      if (this.last !== undefined) {
        this.data[0].push((ms - this.first) / 1000);
        this.data[1].push(plottable(ms - this.last));
      }
      this.last = ms;
    }
  }
}
