// Goes through the pages with a mouse that makes two clicks of every one.

import { expect, fact, panel, signIn, test } from "../support/dashboard.js";
import { passTime, useManualTime } from "../support/manual_time.js";

for (const gapMs of [10, 400]) {
  test(`every control acts once when its click comes again after ${gapMs} ms`, async ({
    page,
    demo,
  }) => {
    // The second click waits for the page to have changed, and lands on whatever is there by then.
    async function click(target, hasActed) {
      await target.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await target.boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
      await hasActed();
      await passTime(page, gapMs);
      await page.mouse.click(x + width / 2 + 2, y + height / 2, {
        clickCount: gapMs < 100 ? 2 : 1,
      });
      await passTime(page, 600);
      await demo.get("/status");
      await hasActed();
    }
    const button = (name) => page.getByRole("button", { name, exact: true });
    const shows = (target) => () => expect(target).toBeVisible();
    const open = (path) => page.goto(`${demo.url}/#/${path}`);
    await useManualTime(page);
    await signIn(page, demo, "alerts/2");

    await click(button("Acknowledge"), () =>
      expect(fact(page, "Status")).toHaveText("Acknowledged"),
    );
    await click(button("Mute this device"), shows(button("Unmute this device")));
    await click(page.getByText("Details"), shows(fact(page, "Raised")));
    await click(button("Set up repair"), shows(button("Turn repair on")));
    await click(button("Turn repair on"), shows(button("Turn repair off")));
    expect((await demo.get("/alerts/2")).status).toBe("acknowledged");

    await open("devices/2");
    await click(button("Log it"), () =>
      expect(panel(page, "Log what you did").locator(".entry")).toHaveCount(1),
    );
    await click(button("Forget…"), shows(page.getByRole("dialog")));
    await click(button("Cancel"), () => expect(page.getByRole("dialog")).toHaveCount(0));
    expect(await demo.get("/devices/2/notes")).toHaveLength(1);

    await open("settings");
    await page.getByText("Advanced").press("Enter");
    const recap = page.getByLabel("Send me a recap each month");
    await click(page.getByText("Send me a recap each month"), () => expect(recap).toBeChecked());
    await click(recap, () => expect(recap).not.toBeChecked());

    for (const kind of ["switches", "keys", "polling", "controller", "wheel"]) {
      await open(`tests/${kind}`);
      await click(button("Start"), shows(button("Cancel")));
    }
    await click(button("Next stage"), shows(page.getByRole("heading", { name: "Now scroll up" })));
    await click(button("Cancel"), shows(button("Start")));

    await open("");
    await click(page.getByRole("link", { name: "Check a device" }), shows(panel(page, "Start")));
    await click(button("A mouse"), shows(page.getByText("Step 1 of 6")));
    for (const step of [2, 3])
      await click(button("Skip this step"), shows(page.getByText(`Step ${step} of 6`)));
  });
}

test("a form sends only what was changed in it", async ({ page, demo }) => {
  const sent = [];
  page.on(
    "request",
    (request) => request.method() === "PATCH" && sent.push(request.postDataJSON()),
  );
  await signIn(page, demo, "devices/2");
  await page.getByLabel("Purchase date").fill("2020-01-31");
  await demo.call("PATCH", "/devices/2", { muted: true, name: "Named elsewhere" });
  await page.getByRole("button", { name: "Save", exact: true }).press("Enter");
  await expect(page.getByText("Saved.")).toBeVisible();
  expect(await demo.get("/devices/2")).toMatchObject({ muted: true, name: "Named elsewhere" });

  await expect(page.getByLabel("Mute its")).toBeChecked();
  await page.getByLabel("Mute its").uncheck();
  await page.getByRole("button", { name: "Save", exact: true }).press("Enter");
  await expect(page.getByText("Saved.")).toBeVisible();

  await page.goto(`${demo.url}/#/settings`);
  await page.getByLabel("Days to keep the trend").fill("900");
  await page.getByRole("button", { name: "Save", exact: true }).press("Enter");
  await expect(page.getByText("Saved.")).toBeVisible();
  expect(sent).toEqual([
    { purchased_on: "2020-01-31" },
    { muted: false },
    { keep_daily_counts_days: 900 },
  ]);
});
