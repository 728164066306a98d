import { readFileSync } from "node:fs";
import {
  expect,
  expectAccessible,
  expectFits,
  panel,
  scroll,
  signIn,
  test,
} from "../support/dashboard.js";
import { expectAfterPause, passTime, useManualTime } from "../support/manual_time.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const prompt = (page, name) => expectAfterPause(page, page.getByRole("heading", { name }));
const line = (page, name) =>
  panel(page, "Sheet").getByRole("row", { name: new RegExp(`^${name}`) });

async function saved(page, name) {
  const download = page.waitForEvent("download");
  await button(page, name).click();
  return readFileSync(await (await download).path(), "utf8");
}

async function click(page, name) {
  await page.mouse.move(30, 400);
  await page.mouse.down({ button: name });
  await passTime(page, 80);
  await page.mouse.up({ button: name });
  await passTime(page, 130);
}

async function press(page, key) {
  await page.keyboard.down(key);
  await passTime(page, 60);
  await page.keyboard.up(key);
}

async function skipTo(page, target) {
  while (!(await target.isVisible())) {
    const step = await page.getByText(/^Step \d/).allTextContents();
    await passTime(page, 400);
    if (step.length > 0) await button(page, "Skip this step").press("Enter");
    await expect(page.getByText(/^Step \d/)).not.toHaveText(step);
    await expect(target.or(page.getByText(/^Step \d/)).first()).toBeVisible();
  }
}

test("a mouse's check-up moves on by itself, finds a dead button, and ends in a sheet to keep", async ({
  page,
  context,
  detent,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await useManualTime(page);
  await signIn(page, await detent.start());
  await page.getByRole("link", { name: "Check a device" }).click();
  await page.getByRole("heading", { name: "Use the device" }).click();
  await prompt(page, "Press every button once");
  await click(page, "left");
  await click(page, "right");
  await button(page, "It has no back button").press("Enter");
  await button(page, "It has no forward button").press("Enter");
  await expect(button(page, "It has no forward button")).toBeHidden();
  await expectAccessible(page);
  await button(page, "The rest do not answer").click();

  await prompt(page, "Click here 20 times");
  for (let i = 0; i < 20; i++) await click(page, "left");
  await prompt(page, "Hold the left button");
  await button(page, "Skip this step").click();
  for (const [heading, delta] of [
    ["Scroll down", 120],
    ["Now scroll up", -120],
  ]) {
    await prompt(page, heading);
    for (let i = 0; i < 16; i++) {
      await scroll(page, [delta]);
      await passTime(page, 60);
    }
  }
  await prompt(page, "Push the wheel to the left");
  await button(page, "It is not meant to tilt").click();
  await prompt(page, "Move the mouse in quick circles");
  await button(page, "Skip this step").click();

  await prompt(page, "This mouse failed the check-up. The middle button does not answer.");
  await expect(line(page, "Left button")).toContainText("Pass");
  await expect(line(page, "Back button")).toContainText("You said that it is not there");
  await expect(line(page, "Single clicks")).toContainText("the desktop may have hidden one");
  await expect(line(page, "Held drag")).toContainText("Not tested");
  await expect(line(page, "Scroll wheel")).toContainText("Pass");
  await expect(panel(page, "Sheet")).toContainText("done in the browser alone");
  await expectAccessible(page);
  await page.setViewportSize({ width: 380, height: 800 });
  await expectFits(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  await button(page, "Copy as text").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    "[Fail] Middle button: It did not answer.",
  );
  const file = await saved(page, "Save as a file");
  expect(file).toContain("failed the check-up");
  expect(file).not.toContain("<script");

  await button(page, "Buttons").click();
  for (const name of ["left", "right", "middle"]) await click(page, name);
  await button(page, "It has no back button").press("Enter");
  await button(page, "It has no forward button").press("Enter");
  await prompt(
    page,
    /No fault was found in this mouse, but these were not tested: single clicks, held drag, polling rate/,
  );
  expect(await detent.get("/checkups")).toHaveLength(1);

  await page.getByLabel("Label").fill("=Shelf, <b>2");
  await button(page, "Next mouse").click();
  await button(page, "A mouse").click();
  await skipTo(page, panel(page, "Sheet"));
  await prompt(page, "Nothing on this mouse was tested.");
  const rows = (await saved(page, "Save this batch as CSV")).trim().split("\r\n");
  expect(rows).toHaveLength(3);
  expect(rows[2]).toContain(`"'=Shelf, <b>2","mouse"`);

  const history = await detent.get("/export");
  const sheets = (await detent.get("/checkups")).map(({ readings }) => readings);
  await detent.call("DELETE", "/stored");
  await detent.call("POST", "/import", history);
  expect((await detent.get("/checkups")).map(({ readings }) => readings)).toEqual(sheets);
});

test("a keyboard's check-up has each layout, and stores only the faulty keys", async ({
  page,
  detent,
}) => {
  await useManualTime(page);
  await signIn(page, await detent.start(), "checkup");
  await prompt(page, "Use the device");
  await page.keyboard.press("a");
  const keys = page.locator("[data-key]");
  await expect(keys).toHaveCount(104);
  await page.getByRole("radio", { name: /ISO/ }).check();
  await expect(keys).toHaveCount(105);
  await page.getByRole("radio", { name: /ANSI/ }).check();
  await page.getByRole("radio", { name: "Compact" }).check();
  await expect(keys).toHaveCount(61);
  await expectAccessible(page);
  for (const name of await keys.evaluateAll((all) => all.map((key) => key.dataset.key)))
    if (name !== "KeyQ") await press(page, name);
  await button(page, "The rest do not answer").click();

  await prompt(page, "Hold down as many letters");
  for (const key of "asdf") await page.keyboard.down(key);
  await expect(page.getByText("4 at once")).toBeVisible();
  await passTime(page, 100);
  for (const key of "asdf") await page.keyboard.up(key);
  await expectAfterPause(page, panel(page, "Sheet"));
  await expect(line(page, "Every key")).toContainText("These did not answer: Q.");
  await expect(line(page, "Keys at once")).toContainText("4 keys at once");
  const named = [];
  for (const { id } of (await detent.get("/results?kind=buttons")).results)
    named.push(
      ...(await detent.get(`/results/${id}`)).readings.browser.buttons.map(({ name }) => name),
    );
  expect(named).toEqual(["Q"]);
});

test("the controller test works through the Gamepad API, and says what a browser hides", async ({
  page,
  detent,
}) => {
  // Simulated: a standard pad whose right stick rests 20% off centre.
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
    window.pad = {
      index: 0,
      id: "Simulated pad",
      mapping: "standard",
      axes: [0, 0, 0.2, 0],
      buttons,
    };
    navigator.getGamepads = () => [window.pad];
  });
  const play = (moves) =>
    page.evaluate(async (all) => {
      for (const { ms = 16, axes, down = [] } of all) {
        window.pad.axes = axes ?? [0, 0, 0.2, 0];
        window.pad.buttons.forEach((one, i) => {
          Object.assign(one, { pressed: down.includes(i), value: Number(down.includes(i)) });
        });
        await window.manualTime.pass(ms);
      }
    }, moves);
  await useManualTime(page);
  await signIn(page, await detent.start(), "checkup");
  await button(page, "A controller").click();
  await expect(page.getByRole("img", { name: /^Right stick/ })).toBeVisible();
  await passTime(page, 100);
  for (let i = 0; i < 4; i++) await play([{ ms: 100, axes: [1, 0, -1, 0] }, { ms: 900 }]);
  await prompt(page, "Turn each stick");
  await expectAccessible(page);
  const circle = Array.from({ length: 72 }, (_, i) => [
    Math.cos((i * Math.PI) / 16),
    Math.sin((i * Math.PI) / 16),
  ]);
  await play([...circle.map((place) => ({ axes: [...place, ...place] })), {}]);
  await prompt(page, "Pull each trigger");
  await play([{ ms: 100, down: [6, 7] }, {}]);
  await prompt(page, "Press every button");
  await play([{ ms: 100, down: [0, 1, 2, 3, 4, 5, 8, 10, 11, 12, 13, 14, 15] }, {}]);
  await expect(page.getByText("D-pad up ✓")).toBeVisible();
  await button(page, "The rest do not answer").click();

  await expect(line(page, "Right stick")).toContainText(/Fail.*rests 20% off centre/);
  await expect(line(page, "Left stick")).toContainText("Pass");
  await expect(line(page, "Triggers")).toContainText("Pass");
  await expect(line(page, "Buttons")).toContainText("These did not answer: Start.");
  await expect(panel(page, "Sheet")).toContainText("a dead zone of its own");
});

test("the demo's drifting controller has a trend, an alert, a report and a live test", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "devices/4");
  await expect(page.getByRole("img", { name: /How far off centre/ })).toBeVisible();
  await expect(page.getByRole("link", { name: "See the alert" })).toBeVisible();
  await expectAccessible(page);
  expect(await saved(page, "Save warranty report")).toContain(
    "rest on public reports and on simulation",
  );

  await page.getByRole("link", { name: "Test the controller" }).click();
  await button(page, "Start").click();
  await expect(panel(page, "From the device")).toContainText(/Dead zone to set(19|20)%/, {
    timeout: 60_000,
  });
  expect(await saved(page, "Save the result")).toContain("Rests off centre by");
  await expect(page.getByRole("link", { name: "See how to fix it" })).toBeVisible();
  await expectAccessible(page);
});
