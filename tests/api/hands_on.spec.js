import { expect, test } from "../support/detent.js";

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
