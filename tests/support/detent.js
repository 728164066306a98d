import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { checkResponse } from "./openapi.js";

export { expect };
export const root = fileURLToPath(new URL("../..", import.meta.url));

/** The real program, with a home of its own, no session bus, and a browser that only takes notes. */
class Detent {
  home = mkdtempSync(join(tmpdir(), "detent-"));
  folder = join(this.home, ".local/share/detent");
  program = join(root, "build/detent");
  env = {
    HOME: this.home,
    PATH: join(this.home, "bin"),
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${this.home}/none`,
  };
  #children = [];
  #account;

  constructor() {
    mkdirSync(join(this.home, "bin"));
    writeFileSync(join(this.home, "opened"), "");
    writeFileSync(join(this.home, "bin/xdg-open"), '#!/bin/sh\necho "$1" >>"$HOME/opened"\n', {
      mode: 0o755,
    });
  }

  /** From now on, all that is started runs under this user id. Only root can do that. */
  runAs(account) {
    this.#account = account;
    // The checkout may be in a home that is closed to others.
    copyFileSync(this.program, join(this.home, "bin/detent"));
    this.program = join(this.home, "bin/detent");
    execFileSync("chown", ["-R", `${account}:${account}`, this.home]);
    return this;
  }

  get opened() {
    return readFileSync(join(this.home, "opened"), "utf8").split("\n").slice(0, -1);
  }

  get token() {
    return readFileSync(join(this.folder, "token"), "utf8");
  }

  spawn(args, input = "", program = this.program, env = this.env) {
    const child = spawn(program, args, { env, uid: this.#account, gid: this.#account });
    const running = { child, stdout: "", stderr: "" };
    running.ended = once(child, "close").then(([status]) => ({ ...running, status }));
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        running[stream] += text;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    this.#children.push(running);
    return running;
  }

  /** A command, to its end. */
  run(args, input) {
    return this.spawn(args, input).ended;
  }

  async json(args, input) {
    const { stdout, stderr, status } = await this.run([...args, "--json"], input);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  async start(args = ["--port", "0"], tray = ["--no-tray"]) {
    this.daemon = this.spawn(["run", "--no-browser", ...tray, ...args]);
    await expect
      .poll(() => this.daemon.stdout + this.daemon.stderr, { intervals: [20] })
      .toContain("#code=");
    this.link = this.daemon.stdout.match(/http:\S+#code=\S+/)[0];
    this.url = new URL(this.link).origin;
    this.port = Number(new URL(this.link).port);
    return this;
  }

  async stop(signal = "SIGTERM") {
    this.daemon.child.kill(signal);
    return (await this.daemon.ended).status;
  }

  /** Every answer is checked against docs/openapi.yaml. */
  async request(method, route, body, headers = { Authorization: `Bearer ${this.token}` }) {
    const text = typeof body === "object" ? JSON.stringify(body) : body;
    const response = await fetch(`${this.url}/api/v1${route}`, { method, headers, body: text });
    const answer = await response.text();
    const json = response.headers.get("content-type")?.includes("json")
      ? JSON.parse(answer)
      : answer;
    checkResponse(method, route, response, json);
    return { status: response.status, headers: response.headers, json };
  }

  async call(method, route, body) {
    const { status, json } = await this.request(method, route, body);
    expect(status, JSON.stringify(json)).toBeLessThan(300);
    return json;
  }

  get(route) {
    return this.call("GET", route);
  }

  async close() {
    for (const { child } of this.#children) child.kill("SIGKILL");
    // Their own children may outlive them, and hold the pipes open.
    for (const { child } of this.#children) for (const pipe of child.stdio) pipe.destroy();
    await Promise.all(this.#children.map(({ ended }) => ended));
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }
}

/** A database with the demo's year. The first test of a run that needs it has it simulated. */
async function demoYear(folder) {
  const path = join(folder, "demo-year.db");
  if (existsSync(path)) return path;
  const first = await new Detent().start(["--demo", "--port", "0"]);
  await first.get("/stored");
  const draft = `${path}.${process.pid}`;
  mkdirSync(folder, { recursive: true });
  execFileSync("sqlite3", [join(first.folder, "demo.db"), `VACUUM INTO '${draft}'`]);
  await first.close();
  chmodSync(draft, 0o600);
  renameSync(draft, path);
  return path;
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  detent: async ({}, use) => {
    const detent = new Detent();
    await use(detent);
    await detent.close();
  },
  demo: async ({ detent }, use, { project }) => {
    const year = await demoYear(project.outputDir);
    await use(await detent.start(["--demo", "--demo-year", year, "--port", "0"]));
  },
});
