import { call } from "../api/client";
import type { NewTest, Progress, Result, Sample, Test } from "../api/types";

const beatMs = 100;
const mostSamplesAtOnce = 5000;

export interface SessionListener {
  onStarted: (test: Test) => void;
  onProgress: (progress: Progress) => void;
  onResult: (result: Result) => void;
  onVoid: (reason: string) => void;
}

/** One test, from the page's side. Its steady posts are also what keeps the test alive. */
export class Session {
  private waiting: Sample[] = [];
  private state: "running" | "finishing" | "over" = "running";
  private route?: string;
  /** The browser's name for the controller that is tested. */
  name?: string;

  constructor(
    test: NewTest,
    private readonly listener: SessionListener,
  ) {
    document.addEventListener("visibilitychange", this.onHidden);
    this.run(test).catch((error: Error) => this.cancel(error.message));
  }

  add(sample: Sample): void {
    if (this.state === "running") this.waiting.push(sample);
  }

  finish(): void {
    if (this.state === "running") this.state = "finishing";
  }

  /** With no reason, the listener is not told. */
  cancel(reason?: string): void {
    if (this.isOver()) return;
    this.end();
    this.hangUp();
    if (reason) this.listener.onVoid(reason);
  }

  private readonly onHidden = (): void => {
    if (this.state === "running") this.cancel("This test is void: its tab was hidden.");
  };

  private isOver(): boolean {
    return this.state === "over";
  }

  private end(): void {
    this.state = "over";
    document.removeEventListener("visibilitychange", this.onHidden);
  }

  // If this fails, the daemon ends the test by itself.
  private hangUp(): void {
    if (this.route) call("DELETE", this.route).catch(() => {});
  }

  private async run(wanted: NewTest): Promise<void> {
    const test = await call<Test>("POST", "/tests", wanted);
    this.route = `/tests/${test.id}`;
    if (this.isOver()) return this.hangUp();
    this.listener.onStarted(test);

    while (this.state === "running" || this.waiting.length > 0) {
      const samples = this.waiting.splice(0, mostSamplesAtOnce);
      const progress = await call<Progress>("POST", `${this.route}/samples`, {
        now_ms: performance.now(),
        samples,
        name: this.name,
      });
      if (this.isOver()) return;
      this.listener.onProgress(progress);
      if (this.state === "running") await new Promise((resolve) => setTimeout(resolve, beatMs));
      if (this.isOver()) return;
    }
    const query = wanted.kind === "polling" && wanted.variant === "mouse" ? "?motion=true" : "";
    const result = await call<Result>("POST", `${this.route}/finish${query}`);
    if (this.isOver()) return;
    this.end();
    this.listener.onResult(result);
  }
}
