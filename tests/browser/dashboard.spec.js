import {
  expect,
  expectAccessible,
  expectFits,
  fact,
  panel,
  signIn,
  test,
} from "../support/dashboard.js";

test("overview, trend, live view and alert show what the daemon found", async ({ page, demo }) => {
  await signIn(page, demo);
  await expect(page.getByText("their history are simulated")).toBeVisible();
  const cards = page.getByRole("article");
  await expect(cards).toHaveCount(4);
  await expect(panel(page, "How things stand").getByRole("heading")).toHaveText(
    /^The wheel on your Simulated office mouse is worn: about 1 scroll in \d+ goes the wrong way\.$/,
  );
  await expect(cards).toContainText(["Worn", "Worn", "Early wear", "Healthy"]);
  await expect(page.getByText(/wheel.* is worn/)).toHaveCount(1);
  await expect(cards.nth(3).getByRole("img", { name: "Score 100 of 100" })).toBeVisible();
  await page.getByRole("link", { name: "Simulated travel mouse", exact: true }).click();
  await panel(page, "Scroll wheel").getByText("Details").click();
  await expect(fact(page, "Notches so far")).toHaveText(
    (await demo.get("/devices/2")).health[0].uses.toLocaleString("en-US"),
  );
  await expect(panel(page, "Trend").locator(".zone")).toHaveText([
    "Healthy",
    "Early wear",
    "Worn",
    "Failing",
  ]);
  await expect(page.locator(".forecast")).toHaveCount(0);

  await page.goBack();
  await page.getByRole("link", { name: "Simulated office mouse", exact: true }).click();
  const live = panel(page, "Live");
  await expect(fact(live, "Notches down")).toHaveText(/^[1-9]/);
  await expect(fact(live, "Jumps")).toHaveText(/^[1-9]/);
  const hasRedMark = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, i) => i % 4 === 0 && red > 150 && data[i + 2] < 100);
  };
  await expect
    .poll(() => live.locator("canvas").evaluate(hasRedMark), { intervals: [200] })
    .toBe(true);

  const trend = panel(page, "Trend");
  const year = await demo.get("/devices/1/trend?range=year");
  await expect(trend).toContainText(/getting worse\. At this pace it will be failing between/);
  await expect(trend.locator(".forecast")).toBeVisible();
  await expect(trend.getByRole("list", { name: "Kinds of fault" })).toContainText(/: [\d,]+$/);
  await expect(trend.locator(".marks li")).toHaveText([
    /Alert raised/,
    /Cleaned/,
    /Alert raised/,
    /It got worse/,
  ]);
  const days = year.points
    .filter(({ score }) => score !== null)
    .map(({ start }) => Date.parse(start) / 86_400_000);
  const gaps = days.slice(1).map((day, i) => day - days[i] - 1);
  expect(gaps.filter((gap) => gap > 0 && gap < 7).length).toBeGreaterThan(5);
  expect(gaps.filter((gap) => gap >= 7)).toHaveLength(1);
  expect(
    (await trend.locator(".line").getAttribute("d")).match(/M/g),
    "only the holiday breaks the line",
  ).toHaveLength(2);
  await trend.getByText("Show the figures").click();
  await expect(trend.getByRole("row")).toHaveCount(year.points.length + 1);
  await trend.getByRole("radio", { name: "Week" }).check();
  await expect(trend.getByRole("row")).toHaveCount(
    (await demo.get("/devices/1/trend?range=week")).points.length + 1,
  );

  await page.getByRole("link", { name: "See the alert" }).click();
  await expect(panel(page, "What to do")).toContainText(
    /You cleaned it on .*come back.*\d+ days left to claim/,
  );
  await expect(page.getByRole("figure")).toHaveCount((await demo.get("/alerts/2/evidence")).length);
});

test("a laptop's first screen has the answer, the next step and the trend, in the reader's locale", async ({
  browser,
  demo,
}) => {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "de-DE" });
  await signIn(page, demo);
  for (const path of ["", "devices/1"]) {
    await page.goto(`${demo.url}/#/${path}`);
    await expect(page.getByText(/The warranty runs until \d\d\.\d\d\.\d{4}/)).toBeInViewport();
    await expect(page.getByRole("link", { name: "Hide it with repair" })).toBeInViewport();
  }
  await expect(page.getByRole("img", { name: /^Health score/ })).toBeInViewport({ ratio: 1 });
  await expect(page.locator("main")).not.toContainText(/\d{4}-\d\d-\d\d|1,000/);
  await page.close();
});

test("the answer leads to the fix, which ends in a test and a log", async ({ page, demo }) => {
  await signIn(page, demo);
  await page.getByRole("link", { name: "See how to fix it" }).click();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    /warranty/,
    /Hide it with repair/,
    /without opening/,
    /Open it/,
    /Replace/,
    /whether it worked/,
    "Log what you did",
  ]);
  await expect(page.locator(".drawing")).toHaveCount(5);
  await expect(panel(page, "1. Claim on the warranty")).toContainText(/\d+ days left to claim/);
  await page.getByRole("button", { name: "Log it" }).click();
  await expect.poll(() => demo.get("/devices/1/notes")).toHaveLength(2);
  await page.getByRole("link", { name: "Test it now" }).click();
  await expect(page.getByText("For Simulated office mouse")).toBeVisible();
});

test("a warranty's last thirty days bring a reminder to the overview", async ({ page, demo }) => {
  const bought = new Date(Date.now() - 350 * 86_400_000).toISOString().slice(0, 10);
  await signIn(page, demo);
  await expect(page.getByRole("link", { name: "Give it a check-up" })).toHaveCount(0);
  await demo.call("PATCH", "/devices/2", { purchased_on: bought, warranty_months: 12 });
  await page.getByRole("link", { name: "Give it a check-up" }).click();
  await expect(page.getByRole("heading", { name: "Check this mouse" })).toBeVisible();
});

test("an alert can be reached and answered by keyboard alone", async ({ page, demo }) => {
  async function tabToAndPress(target) {
    await expect(target).toBeVisible();
    for (
      let i = 0;
      i < 30 && !(await target.evaluate((one) => one === document.activeElement));
      i++
    ) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
    await page.keyboard.press("Enter");
  }
  await signIn(page, demo, "alerts");
  await tabToAndPress(page.getByRole("link", { name: /The wheel is worn/ }));
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  await tabToAndPress(page.getByRole("button", { name: "Acknowledge" }));
  await expect(fact(page, "Status")).toHaveText("Acknowledged");
  await tabToAndPress(page.getByRole("button", { name: "Snooze for a week" }));
  await expect(fact(page, "Status")).toHaveText(/^Snoozed until/);
  await tabToAndPress(page.getByRole("button", { name: "Mute this device" }));
  await expect(fact(page, "Status")).toHaveText(/device muted$/);
  expect((await demo.get("/alerts/2")).status).toBe("snoozed");
});

for (const colorScheme of ["light", "dark"]) {
  test(`every page is accessible in ${colorScheme}, and fits a narrow window`, async ({
    page,
    demo,
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await signIn(page, demo);
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    for (const [path, lastToLoad] of [
      ["devices/1", "Forecast"],
      ["devices/4", "Show the tests"],
      ["fix/wheel/1", "Test it now"],
      ...["left", "keys", "left_stick"].map((part) => [`fix/${part}`, "Test it now"]),
      ["checkup", "Use the device"],
      ["tests/controller", "Tick two results"],
      ["results/1", "Dead zone to set"],
      ["method/controller", "These thresholds"],
      ["", "days · steady"],
      ["devices/3", "Name and warranty"],
      ["alerts", "it recovered"],
      ["alerts/2", "1 step"],
      ["method", "Limits."],
      ...["wheel", "polling", "clicks", "reaction"].flatMap((kind) => [
        [`method/${kind}`, "Cross-check"],
        [`tests/${kind}`, "Your results will be kept"],
      ]),
      ["tests", "Not taken yet"],
      ["tests/ranks", "Grandmaster"],
      ["settings", "Days to keep the trend"],
      ["help", "Any device"],
      ["help/freeze", "Watch for an hour"],
      ["analyze", "Paste the output here"],
      ["tests/switches", "Your results will be kept"],
      ["tests/keys", "Your results will be kept"],
      ["devices/3", "Faulty keys"],
      ["method/chatter", "The tests"],
      ["privacy", "Your notes, cleanings"],
      ["devices/99", "Not found"],
    ]) {
      await page.setViewportSize({ width: 1280, height: 800 });
      await page.goto(`${demo.url}/#/${path}`);
      await expect(page.getByText(lastToLoad).first()).toBeVisible();
      await expectAccessible(page);
      await page.setViewportSize({ width: 380, height: 800 });
      for (const closed of await page.locator("summary").all()) await closed.press("Enter");
      await expectFits(page);
      if (!path.startsWith("method"))
        await expect(page.locator("main")).not.toContainText(
          /noisy|listening|grounds|lately|glitch|chatter/i,
        );
    }
  });
}

test("the chosen theme is remembered", async ({ page, demo }) => {
  await signIn(page, demo);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 17, 24)");
});
