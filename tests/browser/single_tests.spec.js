// True CPI, keys at once, and comparing two controller results. All devices are simulated.

import { expect, expectAccessible, fact, panel, signIn, test } from "../support/dashboard.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

async function take(detent, test, samples) {
  const route = `/tests/${(await detent.call("POST", "/tests", test)).id}`;
  await detent.call("POST", `${route}/samples`, { now_ms: 0, samples });
  return detent.call("POST", `${route}/finish`);
}

test("keys at once is a test with a history, which stores no key", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "tests");
  await page.getByRole("link", { name: "Keys at once" }).click();
  await press(page, "Start");
  await expect(panel(page, "The keys that are down")).toBeVisible();
  for (const key of "asdfjkl") await page.keyboard.down(key);
  await expect(page.locator("[data-key].healthy")).toHaveCount(7);
  for (const key of "asdfjkl") await page.keyboard.up(key);
  await expect(panel(page, "History").getByRole("row").nth(1)).toContainText("7 keys");
  await expect(panel(page, "From the browser")).toContainText("7 keys at once");
  await expectAccessible(page);
  const [{ readings }] = (await detent.get("/export")).results;
  expect(readings.browser).toEqual({ reading: "rollover", held: 0, most_held: 7 });
});

test("true CPI says that it needs the device, and keeps a history", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "tests");
  await page.getByRole("link", { name: "True CPI" }).click();
  await press(page, "Start");
  await expect(page.getByRole("alert")).toContainText("a browser sees only the pointer");

  await take(detent, { kind: "rollover", variant: "free" }, [{ type: "press", ms: 1, value: 30 }]);
  const history = await detent.get("/export");
  const [result] = history.results;
  const slides = [830, 824, 790];
  Object.assign(result, { kind: "cpi", variant: "ruler", source: "device", value: 824 });
  Object.assign(result, { has_verdict: true });
  Object.assign(result.readings, {
    browser: null,
    device: { reading: "cpi", cpi: 824, counts: 3244, millimetres: 100, slides, set_cpi: 800 },
  });
  await detent.call("POST", "/import", history);
  await expect(panel(page, "History")).toContainText("824 CPI");
  await expectAccessible(page);
  await panel(page, "History").getByRole("link").click();
  await expect(fact(page, "Off by")).toHaveText("+3%");
  await page.getByRole("link", { name: "How this is measured" }).click();
  await expect(panel(page, "True CPI")).toContainText("Cross-check");
});

test("comparing two controller results shows a dead button and a short trigger", async ({
  page,
  detent,
}) => {
  await detent.start();
  const [south, start] = [0x130, 0x13b];
  for (const [pull, working] of [
    [1, [south, start]],
    [0.6, [south]],
  ]) {
    await take(detent, { kind: "controller", variant: "full" }, [
      ...[0, 1, 3, 4].map((value) => ({ type: "declare", ms: 0, value, x: -1 })),
      ...[2, 5, south, start].map((value) => ({ type: "declare", ms: 0, value })),
      ...[0, 1, 2, 3, 4, 5].map((value) => ({ type: "axis", ms: 1, value, x: 0 })),
      ...[2, 5].flatMap((value) => [
        { type: "axis", ms: 1000, value, x: value === 2 ? pull : 1 },
        { type: "axis", ms: 1500, value, x: 0 },
      ]),
      ...working.flatMap((value, i) => [
        { type: "press", ms: 3000 + 500 * i, value },
        { type: "release", ms: 3100 + 500 * i, value },
      ]),
      ...[2, 3].map((value) => ({ type: "give_up", ms: 5000, value })),
    ]);
  }
  await signIn(page, detent, "tests/controller");
  const boxes = panel(page, "History").getByRole("checkbox");
  await expect(boxes).toHaveCount(2);
  for (const box of await boxes.all()) await box.check();
  for (const name of ["Dead buttons None Start", "Left trigger, goes to 100% 60%, too short"])
    await expect(panel(page, "Comparison").getByRole("row", { name })).toBeVisible();
});
