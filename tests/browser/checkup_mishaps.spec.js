// What can go wrong during a check-up. All devices are simulated.

import { expect, expectAccessible, panel, scroll, signIn, test } from "../support/dashboard.js";
import { expectAfterPause, passTime, useManualTime } from "../support/manual_time.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");
const heading = (page, name) => page.getByRole("heading", { name });

async function skipController(page) {
  await press(page, "A controller");
  await press(page, "Skip this step");
}

function plugPad(page, stuckButton) {
  return page.addInitScript((stuck) => {
    const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === stuck, value: 0 }));
    window.pad = {
      index: 0,
      id: "Simulated pad",
      mapping: "standard",
      axes: [0, 0, 0, 0],
      buttons,
    };
    window.looks = 0;
    navigator.getGamepads = () => {
      window.looks++;
      return [window.pad];
    };
  }, stuckButton);
}

test("a batch outlasts a failed save, a reload and Back, and its sheets can be named and deleted", async ({
  page,
  detent,
}) => {
  const sheets = async () => (await detent.get("/checkups")).map(({ readings }) => readings.sheet);
  await signIn(page, await detent.start(), "checkup");
  await page.getByLabel("Label").pressSequentially("Shelf 1");
  await page.route("**/checkups", (route) =>
    route.request().method() === "POST" ? route.abort() : route.continue(),
  );
  await skipController(page);
  await expect(heading(page, "could not be saved")).toBeVisible();
  await page.unroute("**/checkups");
  await press(page, "Try again");
  await expect(panel(page, "Sheet")).toContainText("Shelf 1");

  await page.reload();
  await page.getByLabel("Name on this sheet").fill("Shelf A");
  await press(page, "Name it");
  await expect(panel(page, "Sheet")).toContainText("Shelf A");
  await page.getByRole("link", { name: "Fixes" }).click();
  await expect(heading(page, "Fix a scroll wheel")).toBeVisible();
  await page.goBack();
  await press(page, "Next controller");
  await skipController(page);
  await expect(panel(page, "Sheet")).toBeVisible();

  await page.goBack();
  await page.getByRole("link", { name: "Check a device" }).press("Enter");
  await expect(page.getByText("This batch has 2 sheets so far.")).toBeVisible();
  await expectAccessible(page);
  await skipController(page);
  await expect(panel(page, "Sheet")).toBeVisible();
  expect((await sheets()).map(({ label }) => label)).toEqual(["", "", "Shelf A"]);
  expect(new Set((await sheets()).map(({ batch }) => batch)).size).toBe(1);

  await press(page, "Delete");
  await press(page, "Delete it");
  await expect(page.getByText("This sheet has been deleted.")).toBeVisible();
  expect(await sheets()).toHaveLength(2);
});

test("a stuck button starts nothing, and a controller that goes leaves no result", async ({
  page,
  detent,
}) => {
  await plugPad(page, 3);
  await signIn(page, await detent.start(), "checkup");
  await page.waitForFunction(() => window.looks > 3);
  await expect(heading(page, "Use the device")).toBeVisible();
  await page.evaluate(() => Object.assign(window.pad.buttons[0], { pressed: true }));
  await expect(page.getByRole("img", { name: /^Right stick/ })).toBeVisible();
  await page.evaluate(() => Object.assign(window, { pad: null }));
  await expect(page.getByRole("alert")).toContainText("its controller was disconnected");
  expect((await detent.get("/results?kind=controller")).results).toEqual([]);
});

test("with a dead left button, the walk does not ask for a drag", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "checkup");
  await press(page, "A mouse");
  await heading(page, "Press every button once").click({ button: "right" });
  await press(page, "The rest do not answer");
  await expect(heading(page, "Click here 20 times")).toBeVisible();
  await press(page, "Skip this step");
  await expect(heading(page, "Scroll down")).toBeVisible();
});

test("a hand that waits fails no button, and a wheel that scrolls only down is not dead", async ({
  page,
  detent,
}) => {
  await useManualTime(page);
  await signIn(page, await detent.start(), "checkup");
  await press(page, "A mouse");
  await heading(page, "Press every button once").click();
  await expect(page.getByRole("button", { name: "It has no back button" })).toBeVisible();
  await passTime(page, 21_000);
  for (const step of ["Click here 20 times", "Hold the left button"]) {
    await expectAfterPause(page, heading(page, step));
    await passTime(page, 400);
    await press(page, "Skip this step");
  }
  await expectAfterPause(page, heading(page, "Scroll down"));
  for (let i = 0; i < 16; i++) {
    await scroll(page, [120]);
    await passTime(page, 60);
  }
  await expectAfterPause(page, heading(page, "Now scroll up"));
  await press(page, "It does nothing");
  for (const step of ["Push the wheel", "Move the mouse"]) {
    await expectAfterPause(page, heading(page, step));
    await passTime(page, 400);
    await press(page, "Skip this step");
  }
  await expectAfterPause(
    page,
    heading(page, "This mouse failed the check-up. The wheel scrolls only one way."),
  );
  await expect(panel(page, "Sheet").getByRole("row", { name: /^Back button/ })).toContainText(
    "Not tested",
  );
});

test("a keyboard with no number pad is asked about it, and a held Esc moves on one step", async ({
  page,
  detent,
}) => {
  await useManualTime(page);
  await signIn(page, await detent.start(), "checkup");
  await press(page, "A keyboard");
  await expect(page.locator("[data-key]")).toHaveCount(104);
  const names = await page
    .locator("[data-key]")
    .evaluateAll((all) => all.map((key) => key.dataset.key));
  await page.evaluate(
    (codes) => {
      for (const code of codes)
        for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
    },
    names.filter((name) => !name.startsWith("Num") && !["Escape", "ContextMenu"].includes(name)),
  );
  await page.getByRole("button", { name: "It has no number pad" }).click();
  await expect(page.getByRole("button", { name: "It has no number pad" })).toBeHidden();
  await passTime(page, 600);
  await page.getByRole("button", { name: "It has no Menu key" }).click();

  const repeat = async () => {
    for (let i = 0; i < 3; i++) await page.keyboard.down("Escape");
  };
  await repeat();
  await expectAfterPause(page, heading(page, "Hold down as many letters"));
  await repeat();
  await page.keyboard.up("Escape");
  await passTime(page, 100);
  await expect(heading(page, "Hold down as many letters")).toBeVisible();
  await repeat();
  await expect(panel(page, "Sheet").getByRole("row", { name: /^Every key/ })).toContainText("Pass");
});
