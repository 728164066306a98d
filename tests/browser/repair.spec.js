import { expect, expectAccessible, fact, panel, signIn, test } from "../support/dashboard.js";

test("an alert offers repair, shows what it would have done, and turns it on and off", async ({
  page,
  demo,
}) => {
  const alert = (await demo.get("/alerts")).find(
    (one) => one.part === "wheel" && one.status === "open",
  );
  const [wheel] = (await demo.get("/devices/1/repair/preview")).parts;
  expect(wheel.false_removed).toBeGreaterThan(0.8 * wheel.false_events);
  await signIn(page, demo, `alerts/${alert.id}`);
  const repair = panel(page, "Repair");
  await repair.getByRole("button", { name: "Set up repair" }).click();
  await expect(fact(repair, "Jumps stopped")).toHaveText(/^\d+ of \d+$/);
  await expect(fact(repair, "Clicks that you meant, and lost")).toHaveText("At most 0");
  expect((await demo.get("/devices/1")).repair.on).toBe(false);
  await expectAccessible(page);

  await repair.getByText("Gentle", { exact: true }).click();
  await repair.getByRole("button", { name: "Turn repair on" }).click();
  const keep = repair.getByRole("button", { name: "Keep repair on" });
  await expect(keep).toBeFocused();
  await expect(repair.getByRole("timer")).toHaveText(/turns itself off in 1\d seconds/);
  await repair.getByText("If the pointer speed").click();
  await expect(repair.getByText("hyprctl devices")).toBeVisible();
  await expectAccessible(page);
  await keep.click();
  await expect(keep).toHaveCount(0);
  await expect(repair.getByLabel("Gentle")).toBeChecked();
  // The second arrow comes while the first is being saved.
  await repair.getByLabel("Gentle").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => (await demo.get("/devices/1")).repair.strength).toBe("strong");
  await expect(repair).toContainText(/has stopped \d+ jump/);
  await page.goto(`${demo.url}/#/tests/wheel/1?variant=free`);
  await page.getByRole("button", { name: "Start" }).click();
  await expect(panel(page, "With and without repair")).toContainText("As the wheel sent it");

  await page.goto(`${demo.url}/#/devices/1/wheel`);
  await repair.getByRole("button", { name: "Turn repair off" }).click();
  await expect(repair.getByRole("button", { name: "Set up repair" })).toBeVisible();
  await page.goto(`${demo.url}/#/devices/3`);
  await expect(panel(page, "Keys")).toBeVisible();
  await repair.getByRole("button", { name: "Set up repair" }).click();
  await repair.getByLabel("A key to repair").selectOption("Space");
  await repair.getByRole("button", { name: "Turn repair on" }).press("Enter");
  await keep.press("Enter");
  await repair.getByText("Choose what is repaired").press("Enter");
  await repair.getByLabel("E, after a short press", { exact: true }).fill("22");
  await repair.getByLabel("E, after a short press", { exact: true }).blur();
  await expect
    .poll(async () => (await demo.get("/devices/3")).repair.parts)
    .toMatchObject([{ name: "E", click_hold_ms: 22 }, { name: "Space" }]);
  await expectAccessible(page);
});

test("a key that floods the page can be switched off with the mouse, and on again", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "devices/3");
  const repair = panel(page, "Repair");
  await expect(repair.getByText("Switch a key off")).toBeVisible();
  const switchOff = repair.getByRole("button", { name: "Switch Backspace off" });
  await expect
    .poll(
      async () => {
        await page.keyboard.down("Backspace");
        return switchOff.count();
      },
      { intervals: [30], timeout: 20_000 },
    )
    .toBe(1);
  await switchOff.click();
  await repair.getByRole("button", { name: "Keep repair on" }).click();
  await expect(repair.getByRole("status").first()).toContainText("Backspace is switched off");
  await expectAccessible(page);
  await repair.getByRole("button", { name: "Switch Backspace back on" }).press("Enter");
  await expect(repair).not.toContainText("is switched off");
});
