// All motion here is simulated.

import {
  expect,
  expectAccessible,
  expectFits,
  fact,
  panel,
  signIn,
  test,
} from "../support/dashboard.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

/** Circles at 8,000 Hz and 160 counts a millisecond, as [ms, right, down]. */
function circles(seconds, change = () => {}) {
  return Array.from({ length: 8000 * seconds }, (_, i) => {
    const turn = i / 400;
    const counts = change(i / 8, i) ?? [20 * Math.cos(turn), 20 * Math.sin(turn)];
    return [i / 8, ...counts.map(Math.round)];
  });
}

const formats = {
  MouseTester: (rows) =>
    `A mouse\n1600\nxCount,yCount,Time (ms)\n${rows.map(([ms, x, y]) => `${x},${-y},${ms}`).join("\n")}`,
  MousePlotter: (rows) =>
    `A mouse\n1600\nxCount,yCount,eventTime (ms),userTime (ms)\n${rows.map(([ms, x, y]) => `${x},${-y},${ms},${ms}`).join("\n")}`,
  evtest: (rows) =>
    rows
      .map(([ms, x, y]) => {
        const event = `Event: time ${(100 + ms / 1000).toFixed(6)},`;
        return `${event} type 2 (EV_REL), code 0 (REL_X), value ${x}\n${event} type 2 (EV_REL), code 1 (REL_Y), value ${y}\n${event} -------------- SYN_REPORT ------------`;
      })
      .join("\n"),
};

const choose = (page, text) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "log.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

const drawings = (page) =>
  page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));

test("each format gives the same motion, which a terminal sums up", async ({ detent }) => {
  await detent.start();
  const rows = circles(0.5);
  for (const [name, write] of Object.entries(formats)) {
    const [device] = (await detent.call("POST", "/analyze", write(rows))).devices;
    expect(device.cpi).toBe(name === "evtest" ? null : 1600);
    expect(device.polling.tracking.top_speed / 160).toBeCloseTo(1, 1);
    expect(device.motion.y.join()).toBe(rows.map(([, , y]) => y).join());
    const { devices, text } = await detent.json(["analyze", "-"], write(rows));
    expect(devices[0].motion).toBeUndefined();
    expect(text).toContain("lost track 0 times and jumped 0 times");
  }
});

test("a minute at 8,000 Hz is plotted on one time axis, with its slips marked", async ({
  page,
  detent,
}) => {
  await signIn(page, await detent.start(), "analyze");
  const rows = circles(60, (ms, i) => {
    if (ms >= 20_000 && ms < 20_050) return [2, i % 2 ? 2 : -2];
    if (ms === 41_000) return [0, 3000];
  });
  await choose(page, formats.MouseTester(rows));
  await expect(fact(page, "Top speed tracked")).toHaveText(/^2\.5\d m\/s \(10\d IPS\) at 1,600/);
  await expect(fact(page, "Lost track")).toHaveText("1 time");
  await expect(fact(page, "Jumped")).toHaveText("1 time");
  await expect(page.getByRole("button", { name: "Jumped at 41.00 s" })).toBeVisible();
  await expect(page.locator("canvas")).toHaveCount(4);

  const whole = await drawings(page);
  await page.getByRole("button", { name: /^Lost track at 20.00 s, for (49|50|51) ms/ }).click();
  await expect(page.getByRole("heading", { name: /^From 19.\d+ to 20.1\d+ s/ })).toBeVisible();
  for (const [i, drawing] of (await drawings(page)).entries())
    expect(drawing === whole[i]).toBe(false);

  await press(page, "Show all");
  const chart = page.getByRole("img", { name: "Speed over time" }).locator(".u-over");
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + width / 4, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 20, { steps: 3 });
  await page.mouse.up();
  await expect(page.getByRole("heading", { name: /^From 1[45].\d to (29|30).\d s/ })).toBeVisible();

  await page.getByLabel("The mouse's CPI").fill("3200");
  await expect(fact(page, "Top speed tracked")).toHaveText(/^1\.2\d m\/s/);
  await page.getByLabel("The mouse's CPI").fill("");
  await expect(fact(page, "Top speed tracked")).toHaveText(/^16\d\.\d counts a ms$/);
  await expectAccessible(page);
  await page.setViewportSize({ width: 380, height: 800 });
  await expectFits(page);
});

test("the polling test plots the motion, and its stored result has only the figures", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "tests/polling");
  await press(page, "Start");
  await expect(page.getByRole("button", { name: /^Lost track at 6.00 s/ })).toBeVisible();
  await expect(page.getByRole("img", { name: "The path of the mouse" })).toBeVisible();
  await expect(fact(page, "Jumped")).toHaveText("1 time");
  await expect(panel(page, "Answer")).not.toContainText("no fault");

  await panel(page, "History").getByRole("link").first().click();
  await expect(page.getByText("Motion is never stored")).toBeVisible();
  await expect(fact(page, "Lost track")).toHaveText("1 time");
  await expect(page.locator("canvas")).toHaveCount(1);
});
