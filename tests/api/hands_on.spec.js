import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/detent.js";
import { asVersionTwo } from "../support/old_export.js";

async function start(detent, kind, variant) {
  return `/tests/${(await detent.call("POST", "/tests", { kind, variant })).id}`;
}

test("malformed and oversized samples are refused with the cause, and the test goes on", async ({
  detent,
}) => {
  const route = await start(await detent.start(), "wheel", "guided");
  const tick = { type: "wheel", ms: 5, value: -120 };
  for (const [samples, cause] of [
    ["many", '"samples" must be a list of at most 20000'],
    [Array(20001).fill(tick), '"samples" must be a list of at most 20000'],
    [[tick, 7], "In samples[1]: A JSON object is expected."],
    [[tick, { ...tick, ms: "5" }], 'In samples[1]: "ms" must be a number'],
    [[{ ...tick, ms: -1 }], '"ms" must be a number from 0'],
    [[{ ...tick, value: 1e30 }], '"value" must be a number'],
    [[{ ...tick, key: "a" }], '"key" is not a field'],
    [[{ type: "move", ms: 1 }], 'takes no "move" samples'],
    [[{ type: "stage", ms: 1, value: 6 }], "from 0 to 5"],
  ]) {
    const { json } = await detent.request("POST", `${route}/samples`, { now_ms: 9, samples });
    expect(json).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
  }
  const { readings } = await detent.call("POST", `${route}/samples`, {
    now_ms: 9,
    samples: [tick],
  });
  expect(readings.browser.events).toBe(1);
  expect(
    (await detent.request("POST", "/tests", { kind: "clicks", variant: "3s" })).json.detail,
  ).toContain("one of 1s, 2s");
});

test("a test with nothing in it is void, and stores nothing", async ({ detent }) => {
  await detent.start();
  for (const [kind, variant] of [
    ["wheel", "free"],
    ["polling", "controller"],
    ["clicks", "1s"],
    ["reaction", "five"],
  ]) {
    expect(
      (await detent.request("POST", `${await start(detent, kind, variant)}/finish`)).json.detail,
    ).toContain("void");
    expect((await detent.get(`/results?kind=${kind}`)).results).toEqual([]);
  }
});

test("a result survives a kill, whole, until it is deleted", async ({ detent }) => {
  const route = await start(await detent.start(), "clicks", "2s");
  const touches = Array.from({ length: 20 }, (_, i) => ({ type: "touch", ms: 100 * i }));
  await detent.call("POST", `${route}/samples`, {
    now_ms: 2000,
    samples: [{ type: "end", ms: 2000, value: 0.1 }, ...touches],
  });
  const result = await detent.call("POST", `${route}/finish`);
  expect(result).toMatchObject({
    variant: "2s-touch",
    source: "browser",
    value: 10,
    verified: false,
  });
  expect(result.readings.browser.unverified.map(({ reason }) => reason)).toEqual([
    "too_regular",
    "round_intervals",
  ]);

  await detent.stop("SIGKILL");
  await detent.start();
  expect(await detent.get(`/results/${result.id}`)).toEqual(result);
  expect((await detent.get("/results?kind=clicks&variant=2s")).results).toEqual([]);
  await detent.call("DELETE", `/results/${result.id}`);
  expect((await detent.request("GET", `/results/${result.id}`)).status).toBe(404);
});

test("analyze gives the wheel test's and the polling test's result", async ({ detent }) => {
  const analyze = async (rows) =>
    (await detent.json(["analyze", "-"], `time_ms,type,value\n${rows.join("\n")}`)).devices[0];
  expect(await analyze(Array.from({ length: 500 }, (_, i) => `${2 * i},motion,0`))).toMatchObject({
    wheel_test: null,
    polling: { nominal_hz: 500, measured_hz: 500 },
  });
  expect(
    await analyze([120, 120, -120, 120].map((value, i) => `${80 * i},wheel,${value}`)),
  ).toMatchObject({
    wheel_test: {
      events: 4,
      notches: 4,
      type: "notched",
      reverse_spikes: 1,
      grade: "F",
      confidence: "low",
    },
    polling: null,
  });
});

/** Takes a whole test, with these samples. */
async function take(detent, test, samples) {
  const route = `/tests/${(await detent.call("POST", "/tests", test)).id}`;
  await detent.call("POST", `${route}/samples`, { now_ms: 0, samples });
  return detent.call("POST", `${route}/finish`);
}

const every = (ms, count, sample) =>
  Array.from({ length: count }, (_, i) => ({ ms: ms * i, ...sample }));

test("results with no verdict and lower bounds are marked, and are not averaged", async ({
  detent,
}) => {
  await detent.start();
  const tick = { type: "wheel", value: -120 };
  const free = { kind: "wheel", variant: "free" };
  const none = { has_verdict: false, rank: null };
  expect(await take(detent, free, every(300, 60, tick))).toMatchObject({ value: 100, rank: "A+" });
  expect(await take(detent, free, every(30, 5, tick))).toMatchObject(none);
  const skipped = [{ type: "stage", ms: 0, value: 0 }, ...every(300, 60, tick)];
  expect(await take(detent, { ...free, variant: "guided" }, skipped)).toMatchObject({
    ...none,
    value: null,
    readings: { browser: { score: null, grade: null } },
  });
  expect(await detent.get("/results?kind=wheel")).toMatchObject({ average: 100, best: 100 });

  const presses = (count) => [
    ...every(300, count, { type: "press", value: 1 }),
    ...every(300, count, { type: "release", value: 1 }).map((up) => ({ ...up, ms: up.ms + 80 })),
  ];
  for (const [kind, count, value] of [
    ["keys", 5, null],
    ["keys", 60, 100],
    ["switches", 60, null],
  ]) {
    expect(await take(detent, { kind, variant: "free" }, presses(count))).toMatchObject({
      value,
      has_verdict: value !== null,
      readings: { browser: { score: value } },
    });
  }

  await take(detent, { kind: "polling", variant: "controller" }, every(20, 50, { type: "change" }));
  expect(await detent.get("/results?kind=polling")).toMatchObject({
    results: [{ value: 50, lower_bound: true }],
    average: null,
    best: null,
  });
});

test("an older result with a score but no verdict is not averaged either", async ({ detent }) => {
  await detent.start();
  await take(detent, { kind: "keys", variant: "free" }, [{ type: "press", ms: 1, value: 30 }]);
  const history = asVersionTwo(await detent.get("/export"));
  await detent.call("DELETE", "/stored");
  const [old] = history.results;
  old.value = old.readings.browser.score = 100;
  await detent.call("POST", "/import", history);
  expect(await detent.get("/results?kind=keys")).toMatchObject({
    results: [{ value: 100, has_verdict: false }],
    average: null,
  });
});

test("a check-up's steps are in no test's history", async ({ detent }) => {
  await detent.start();
  const clicks = every(300, 3, { type: "press" });
  for (const [kind, variant, samples] of [
    ["polling", "step", every(8, 99, { type: "move", value: 5 })],
    ["wheel", "both_ways", every(100, 30, { type: "wheel", value: -120 })],
    ["switches", "clicks", clicks],
    ["switches", "drag", clicks],
    ["controller", "step", [0, 1].map((value) => ({ type: "declare", ms: 0, value, x: -1 }))],
  ]) {
    const { id } = await take(detent, { kind, variant }, samples);
    expect(await detent.get(`/results?kind=${kind}`)).toEqual({
      results: [],
      average: null,
      best: null,
    });
    const { results } = await detent.get(`/results?kind=${kind}&variant=${variant}`);
    expect(results).toMatchObject([{ id }]);
  }
});

test("a controller's step counts through its sheet, and goes with it", async ({ demo }) => {
  const marks = async () =>
    (await demo.get("/devices/4/trend?range=all&part=left_stick")).marks.filter(
      ({ kind }) => kind === "test",
    ).length;
  const before = await marks();
  const step = { kind: "controller", variant: "step", device_id: 4 };
  const route = `/tests/${(await demo.call("POST", "/tests", step)).id}`;
  const releases = async () =>
    (await demo.call("POST", `${route}/samples`, { now_ms: 0, samples: [] })).readings.device
      ?.sticks[0].releases;
  await expect.poll(releases, { intervals: [300] }).toBeGreaterThan(3);
  const steps = [{ result: (await demo.call("POST", `${route}/finish`)).id }];
  expect(await marks()).toBe(before);
  const sheet = await demo.call("POST", "/checkups", {
    kind: "controller",
    device_id: 4,
    batch: 1,
    steps,
  });
  expect(await marks()).toBe(before + 1);
  await demo.call("DELETE", `/results/${sheet.id}`);
  expect(await marks()).toBe(before);
});

test("a sheet that is named keeps its time, also through an export, and one that is changed does not", async ({
  detent,
}) => {
  await detent.start();
  const made = { kind: "mouse", batch: 1, steps: [{ dead: "middle" }] };
  const { id, at } = await detent.call("POST", "/checkups", made);
  const unnamed = await detent.get("/export");
  await detent.call("POST", "/checkups", { ...made, label: "Shelf 1", replaces: id });
  await detent.call("POST", "/import", unnamed);
  const named = { at, readings: { sheet: { label: "Shelf 1", mark: "fail" } } };
  expect(await detent.get("/checkups")).toMatchObject([{ ...named, id }]);
  expect((await detent.get("/export")).results).toMatchObject([
    { at: unnamed.results[0].at, findings: unnamed.results[0].findings },
  ]);

  await detent.call("POST", "/checkups", { ...made, steps: [], label: "Shelf 2", replaces: id });
  const [changed, ...others] = await detent.get("/checkups");
  expect(others).toEqual([]);
  expect(changed.id).not.toBe(id);
});

test("a mouse's motion is given once, to whoever asks, and is in no file or log", async ({
  demo,
}) => {
  const { id } = await demo.call("POST", "/tests", { kind: "polling", variant: "mouse" });
  const reports = async () =>
    (await demo.call("POST", `/tests/${id}/samples`, { now_ms: 0, samples: [] })).readings.device
      ?.reports;
  await expect.poll(reports).toBeGreaterThan(1000);
  const { motion, ...result } = await demo.call("POST", `/tests/${id}/finish?motion=true`);
  expect(motion.x).toHaveLength(result.readings.device.reports);
  expect(await demo.get(`/results/${result.id}`)).toEqual(result);

  const files = readdirSync(demo.folder, { withFileTypes: true }).filter((one) => one.isFile());
  const kept = [
    JSON.stringify([await demo.get("/export"), await demo.get("/devices/1/bug-report")]),
    ...files.map(({ name }) => readFileSync(join(demo.folder, name), "latin1")),
    demo.daemon.stdout + demo.daemon.stderr,
  ].join();
  expect(kept.includes(`"top_speed":${result.readings.device.tracking.top_speed}`)).toBe(true);
  for (const values of [motion.x, motion.y, motion.speeds])
    expect(kept.includes(values.slice(100, 120).join())).toBe(false);
});

test("in the demo, a result is filed under the mouse that was chosen", async ({ demo }) => {
  const wheel = await demo.call("POST", "/tests", { kind: "wheel", variant: "free", device_id: 2 });
  const ticks = async () => (await demo.get("/devices/1")).health[0].uses;
  const before = await ticks();
  const send = (samples) => demo.call("POST", `/tests/${wheel.id}/samples`, { now_ms: 0, samples });
  await expect.poll(() => send([]).then(ticks), { intervals: [200] }).toBeGreaterThan(before);
  await send([{ type: "wheel", ms: 1, value: 120 }]);
  const chosen = { device_id: 2, source: "browser" };
  expect(await demo.call("POST", `/tests/${wheel.id}/finish`)).toMatchObject(chosen);

  const polling = { kind: "polling", variant: "mouse", device_id: 2 };
  expect(await take(demo, polling, every(8, 99, { type: "move", value: 5 }))).toMatchObject(chosen);
});
