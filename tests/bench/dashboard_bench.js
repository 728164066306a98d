// Times the real program on the databases that history_bench left in the given folder.
import { execFileSync } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { folder, program, row, start } from "./daemon.js";

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const windows = ["day", "week", "month", "year"].map((range) => `devices/1/trend?range=${range}`);
const queries = [
  ...windows,
  "devices/1/trend?range=all",
  "devices/1/evidence",
  "devices/1/filter?part=left",
  "devices/1/repair/preview",
  "devices/2/keys",
  "devices/1/notes",
  "devices",
  "alerts",
  "status",
  "stored",
];

async function timeQueries(database) {
  const daemon = await start(database);
  await setTimeout(2000);
  const times = {};
  for (const query of queries) {
    const runs = [];
    for (let i = 0; i < 41; i++) {
      const began = performance.now();
      await daemon.get(`api/v1/${query}`);
      runs.push(performance.now() - began);
    }
    times[query] = median(runs);
  }
  await daemon.stop();
  return times;
}

async function measureQueries() {
  const [one, ten] = [await timeQueries("one-year.db"), await timeQueries("ten-years.db")];
  const slowest = [...queries].sort((a, b) => ten[b] - ten[a]);
  row(
    "The slowest dashboard queries on ten years",
    slowest
      .slice(0, 3)
      .map((query) => `${ten[query].toFixed(1)} ms (${query})`)
      .join(", "),
  );
  row(
    "A fixed window on ten years against one, at worst",
    `${Math.max(...windows.map((query) => ten[query] / one[query])).toFixed(2)} times`,
  );
  const starts = [];
  for (let i = 0; i < 9; i++) {
    const daemon = await start("ten-years.db");
    starts.push(daemon.startMs);
    await daemon.stop();
  }
  row("Start to first answer, on ten years", `${median(starts).toFixed(0)} ms`);
}

async function measureDashboard() {
  const demo = await start(undefined, "--demo");
  for (const [name, files] of [
    ["The dashboard's first page, gzipped", ["", "app.js", "chunk.js", "app.css", "icon.svg"]],
    ["What the tests, guides and settings add", ["other_pages.js"]],
  ]) {
    let bytes = 0;
    for (const file of files) bytes += gzipSync(await demo.get(file)).length;
    row(name, `${(bytes / 1000).toFixed(0)} kB`);
  }

  const browser = await chromium.launch(config.use.launchOptions);
  const page = await browser.newPage();
  await page.goto(`${demo.link}&page=tests/polling`);
  await page.getByRole("button", { name: "Start" }).click();
  await page.getByText("From the device").waitFor();
  const frames = await page
    .waitForFunction(async () => {
      const times = [];
      while (times.length < 480) times.push(await new Promise(requestAnimationFrame));
      return times.slice(1).map((time, i) => time - times[i]);
    })
    .then((handle) => handle.jsonValue());
  const period = median([...frames]);
  row(
    "Frames dropped in a simulated 8,000 Hz test",
    `${frames.reduce((sum, gap) => sum + Math.max(0, Math.round(gap / period) - 1), 0)} of ${frames.length}`,
  );
  await browser.close();
  await demo.stop();
}

/** Strokes of six notches, with a click after every other one. */
function timeAnalysis(events) {
  const path = join(folder, "recording.csv");
  const file = openSync(path, "w");
  writeSync(file, "time_ms,type,value\n");
  let ms = 0;
  const next = (gap, rest) => {
    ms += gap * (1 + Math.random());
    return `${ms.toFixed(3)},${rest}\n`;
  };
  for (let written = 0; written < events; written += 14) {
    let text = "";
    for (const delta of [-120, 120])
      for (let i = 0; i < 6; i++) text += next(i ? 20 : 700, `wheel,${delta}`);
    writeSync(file, text + next(400, "left,1") + next(60, "left,0"));
  }
  closeSync(file);
  const runs = [0, 1, 2].map(() => {
    const began = performance.now();
    execFileSync("time", ["-f", "%M", "-o", `${path}.kb`, program, "analyze", path], {
      stdio: "ignore",
      timeout: 600_000,
    });
    return (performance.now() - began) / 1000;
  });
  const megabytes = Number(readFileSync(`${path}.kb`, "utf8")) / 1000;
  for (const made of [path, `${path}.kb`]) rmSync(made);
  const seconds = median(runs);
  row(
    `detent analyze, ${events / 1e6} million events`,
    `${seconds.toFixed(2)} s, ${(events / seconds / 1e6).toFixed(1)} million a second, ${megabytes.toFixed(1)} MB`,
  );
}

await measureQueries();
await measureDashboard();
timeAnalysis(2e6);
timeAnalysis(2e7);
