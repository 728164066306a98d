import { expect, expectAccessible, fact, panel, signIn, test } from "../support/dashboard.js";
import { useManualTime } from "../support/manual_time.js";

test("a symptom leads through showing, repairing and trying to the lasting fix", async ({
  page,
  demo,
}) => {
  await signIn(page, demo);
  await expect(page.getByRole("navigation", { name: "Main" }).getByRole("link")).toHaveCount(5);
  await expect(panel(page, "Is something wrong?").getByRole("link")).toHaveCount(10);
  await page.getByRole("link", { name: "It scrolls the wrong way" }).press("Enter");
  await expect(page.getByText("It is Simulated office mouse. Detent has seen")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: /Go on|Skip this/ }).press("Enter");
  for (const name of ["Turn repair on", "Keep repair on"]) {
    await expect(page.getByRole("button", { name })).toBeFocused();

    await page.keyboard.press("Enter");
  }
  await expect(page.getByRole("button", { name: "Keep repair on" })).toHaveCount(0);
  await page.reload();
  await expect(panel(page, "3. Try it")).toContainText(/has stopped \d+ jump/);
  await page.getByText("Strong", { exact: true }).click();
  await expect.poll(async () => (await demo.get("/devices/1")).repair.strength).toBe("strong");
  await expectAccessible(page);
  await page.getByRole("link", { name: /wheel that jumps/ }).press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/wheel that jumps/);
  await page.goBack();
  await expect(panel(page, "3. Try it")).toBeVisible();
  await page.getByRole("link", { name: "Choose another device" }).press("Enter");
  await expect(page.getByText("Repair is already on for Simulated office mouse")).toBeVisible();
  expect((await demo.get("/results?kind=wheel")).results).toEqual([]);
});

test("a sound-looking button is repaired on its owner's word, which the log keeps", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "help/click");
  for (const name of [
    "It is Simulated travel mouse",
    "Skip this",
    "Turn repair on",
    "Keep repair on",
  ])
    await page.getByRole("button", { name }).press("Enter");
  await expect
    .poll(() => demo.get("/devices/2/notes"))
    .toMatchObject([{ kind: "confirmed", part: "left" }]);
  expect((await demo.get("/devices/2")).repair.parts).toMatchObject([{ part: "left" }]);
});

test("the first step survives a hidden tab, a wrong choice and a doubled Enter", async ({
  page,
  demo,
}) => {
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await useManualTime(page);
  await signIn(page, demo, "help/click");
  await page.getByRole("button", { name: "It is Simulated office mouse" }).press("Enter");
  await setHidden(true);
  await expect(page.getByRole("alert")).toBeVisible();
  await setHidden(false);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("button", { name: "No, it is Simulated travel mouse" }).press("Enter");
  await page.getByRole("button", { name: "Skip this" }).press("Enter");
  await page.keyboard.press("Enter");
  const turnOn = page.getByRole("button", { name: "Turn repair on" });
  await expect(turnOn).toBeFocused();
  await page.getByLabel("Left button").uncheck();
  await expect(turnOn).toHaveCount(0);
  expect((await demo.get("/devices/2")).repair.on).toBe(false);
  await page.reload();
  await expect(page.getByText("Choose the button that misbehaves.")).toBeVisible();
});

test("the hands-off watch runs with no page, and says when it had too little time", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "help/itself");
  const watch = panel(page, "Hands-off watch");
  await watch.getByLabel("A night").check();
  await watch.getByRole("button", { name: "Start the watch" }).press("Enter");
  await expect(watch).toContainText("Take your hands off");
  await page.reload();
  expect((await demo.get("/hands-off-watch")).running.minutes).toBe(480);
  await watch.getByRole("button", { name: "Stop watching" }).press("Enter");
  await expect(watch.getByRole("heading", { level: 2 })).toHaveCount(2);
  await expect(watch).toContainText((await demo.get("/hands-off-watch")).finished.summary);
  await expectAccessible(page);
});

test("a symptom without a repair ends in its test and its guide", async ({ page, demo }) => {
  await signIn(page, demo);
  for (const [name, test, guide] of [
    ["freeze", /tests\/polling/, /drops out|connection/],
    ["skips", /tests\/wheel/, /wheel that skips/],
    ["sticks", /checkup\/3/, /key that stays down/],
    ["drift", /tests\/controller\/4/, /stick that drifts/],
    ["dead", /checkup/, /button/],
  ]) {
    await page.goto(`${demo.url}/#/help/${name}`);
    await expect(page.getByRole("link", { name: /^Open the/ })).toHaveAttribute("href", test);
    await page.getByRole("link", { name: /^Fix / }).first().press("Enter");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(guide);
  }
});

test("the owner can disown an alert and doubt a healthy part, and is asked once for the purchase date", async ({
  page,
  demo,
}) => {
  const alert = (await demo.get("/alerts")).find(
    (one) => one.part === "left" && one.status === "open",
  );
  await signIn(page, demo, `alerts/${alert.id}`);
  await page.getByRole("button", { name: "That was me" }).press("Enter");
  await expect(panel(page, "What to do")).toContainText("You said that this was you");

  await page.goto(`${demo.url}/#/devices/2/wheel`);
  await expect(fact(page, "Notches so far")).toBeVisible();
  await expect(page.getByLabel("When did you buy it?")).toBeVisible();
  await page.reload();
  await expect(fact(page, "Notches so far")).toBeVisible();
  await expect(page.getByLabel("When did you buy it?")).toHaveCount(0);
  await page.getByRole("button", { name: "It does misbehave" }).press("Enter");
  await expect(panel(page, "Repair")).toBeVisible();
});
