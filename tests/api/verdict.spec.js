// What tests find, as the API and the terminal give it. All input is simulated.

import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";
import { asVersionTwo } from "../support/old_export.js";

const caseFile = (name) => join(root, "tests/cases", name);

async function take(detent, wanted, samples) {
  const { id } = await detent.call("POST", "/tests", wanted);
  await detent.call("POST", `/tests/${id}/samples`, { now_ms: samples.at(-1).ms + 500, samples });
  return detent.call("POST", `/tests/${id}/finish`);
}

/** A whole controller test of a pad with two sticks, two triggers and four buttons. */
function padSamples({ drift = 0, leftPull = 1, dead = [], stuck = [], skipsTriggers = false }) {
  const buttons = [0x130, 0x131, 0x13a, 0x13b];
  const samples = [];
  let ms = 1000;
  const add = (type, value, x) => samples.push({ type, ms, value, x });
  function move(across, down, wait, offset = 0) {
    for (const [axis, x] of [
      [0, across + offset],
      [1, down],
      [3, across],
      [4, down],
    ])
      add("axis", axis, x);
    ms += wait;
  }
  for (const axis of [0, 1, 3, 4]) add("declare", axis, -1);
  for (const code of [2, 5, ...buttons]) add("declare", code, 0);
  for (const axis of [2, 5]) add("axis", axis, 0);
  for (const code of stuck) add("press", code);
  move(0, 0, 1000, drift);
  for (let release = 0; release < 4; release++) {
    move(1, 0, 200);
    move(0, 0, 1000, drift);
  }
  for (let step = 0; step < 80; step++)
    move(Math.cos((step * Math.PI) / 16), Math.sin((step * Math.PI) / 16), 20);
  move(0, 0, 1000, drift);
  if (!skipsTriggers) {
    for (const pulled of [1, 0]) {
      add("axis", 2, pulled * leftPull);
      add("axis", 5, pulled);
      ms += 300;
    }
    add("give_up", 2);
  }
  for (const code of buttons.filter((one) => !dead.includes(one) && !stuck.includes(one))) {
    for (const type of ["press", "release"]) {
      add(type, code);
      ms += 150;
    }
  }
  add("give_up", 3);
  return samples;
}

const testPad = (detent, faults, device_id) =>
  take(detent, { kind: "controller", variant: "full", device_id }, padSamples(faults));

test("a controller's score covers its buttons and triggers, and each fault is named", async ({
  detent,
}) => {
  await detent.start();
  const broken = await testPad(detent, { leftPull: 0.5, dead: [0x13b], stuck: [0x131] });
  expect(broken).toMatchObject({ value: 0, readings: { browser: { state: "failing" } } });
  expect(broken.answer.sentence).toBe(
    "A button does not answer: Start. A button stays down: B or Circle. The left trigger does not go all the way: it reaches only 50%.",
  );
  const { readings } = await detent.call("POST", "/checkups", {
    kind: "controller",
    batch: 1,
    steps: [{ result: broken.id }],
  });
  expect(readings.sheet.lines.at(-1).detail).toBe(
    "These did not answer: Start. These stay down: B or Circle.",
  );

  const partial = await testPad(detent, { skipsTriggers: true });
  expect(partial.has_verdict).toBe(false);
  expect(partial.answer.sentence).toContain("not tested: triggers");
  expect((await detent.get("/results?kind=controller")).best).toBe(0);
  expect((await testPad(detent, {})).answer).toMatchObject({ state: "healthy", fault: null });
});

test("a stick's alert gives the dead zone, also from a result that has no findings", async ({
  demo,
}) => {
  const adviceOf = async (detent) =>
    (await detent.get("/alerts")).find(({ part }) => part === "left_stick").verdict.advice;
  const advice = await adviceOf(demo);
  expect(advice).toMatch(/^A dead zone of \d+% hides the drift.*Steam.*Linux/);

  const history = asVersionTwo(await demo.get("/export"));
  for (const { readings } of history.results) {
    for (const holder of [readings, ...readings.lines]) delete holder.findings;
    delete readings.about_device;
  }
  await demo.stop();
  await demo.start();
  await demo.call("POST", "/import", history);
  expect(await adviceOf(demo)).toBe(advice);
});

test("an earlier release's result with a dead button names it, and is no best", async ({
  detent,
}) => {
  await testPad(await detent.start(), { dead: [0x13b] });
  const history = asVersionTwo(await detent.get("/export"));
  const [{ readings }] = history.results;
  for (const holder of [readings, ...readings.lines]) delete holder.findings;
  Object.assign(history.results[0], { value: 100 });
  Object.assign(readings.browser, { state: "healthy", score: 100, complete: undefined });
  await detent.call("DELETE", "/stored");
  await detent.call("POST", "/import", history);
  const { results, best } = await detent.get("/results?kind=controller");
  expect(best).toBeNull();
  expect((await detent.get(`/results/${results[0].id}`)).answer.sentence).toContain(
    "does not answer: Start",
  );
});

test("a silent number pad is neither dead nor passed, until the user says that it is there", async ({
  detent,
}) => {
  await detent.start();
  const run = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const numberPad = [55, 69, ...run(71, 83), 96, 98];
  const all = [...run(1, 83), 87, 88, 96, 98];
  async function sheetFor(silent, said = []) {
    const presses = all
      .filter((code) => !silent.includes(code))
      .flatMap((value, i) => [
        { type: "press", ms: 200 * i, value },
        { type: "release", ms: 200 * i + 80, value },
      ]);
    const samples = [
      ...all.map((value) => ({ type: "declare", ms: 0, value })),
      ...said,
      ...presses,
    ];
    const { id } = await take(detent, { kind: "buttons", variant: "keyboard" }, samples);
    return detent.call("POST", "/checkups", {
      kind: "keyboard",
      batch: 1,
      steps: [{ result: id }],
    });
  }
  const small = (await sheetFor(numberPad)).readings.sheet;
  expect(small.mark).toBe("not_tested");
  expect(small.sentence).toContain("not tested: the number pad");
  expect((await sheetFor([...numberPad, 16])).answer).toMatchObject({
    sentence: "This keyboard failed the check-up. A key does not answer: Q.",
    fault: { guide: "key_dead" },
  });
  const dead = await sheetFor(numberPad, [{ type: "give_up", ms: 0, value: 0 }]);
  expect(dead.answer.sentence).toContain("Some keys do not answer: Keypad *");
});

test("a recording gets one answer, and a grade only as a test", async ({ detent }) => {
  const analyze = async (name, ...flags) =>
    (await detent.run(["analyze", caseFile(name), ...flags])).stdout;
  expect(await analyze("worn-wheel.csv")).not.toMatch(/grade/i);
  expect(await analyze("worn-wheel.csv", "--wheel-test")).toMatch(
    /failing, score \d+, grade F.*The wheel is failing/s,
  );
  expect(await analyze("one-reversal.wev", "--wheel-test")).not.toMatch(/grade F|Record more/);
  expect(await analyze("stuck-stick.evtest")).toMatch(
    /The left stick is failing: it rests 85% off centre.*dead zone of 8\d%/s,
  );
});
