import {
  expect,
  expectAccessible,
  fact,
  panel,
  scroll,
  signIn,
  test,
} from "../support/dashboard.js";

const fromBrowser = (page) => panel(page, "From the browser");
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function latest(detent, kind) {
  await expect
    .poll(async () => (await detent.get(`/results?kind=${kind}`)).results)
    .not.toEqual([]);
  return detent.get(`/results/${(await detent.get(`/results?kind=${kind}`)).results[0].id}`);
}

/** Real input through Chromium's pipeline, stamped with times of our choosing. */
async function stampedInput(page) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now();
  return (method, ms, event, from = start) =>
    session.send(`Input.${method}`, { ...event, timestamp: (from + ms) / 1000 });
}

test("the guided wheel test finds a reversed tick and a miscount, and the page holds still", async ({
  page,
  detent,
}) => {
  await page.setViewportSize({ width: 1280, height: 500 });
  await signIn(page, await detent.start(), "tests/wheel");
  await button(page, "Start").click();
  const ticks = (count, delta) => Array(count).fill(delta);
  await scroll(page, [...ticks(10, 120), -120, ...ticks(10, 120)]);
  await expect(fact(fromBrowser(page), "Reversed")).toHaveText("1");
  await expect(fromBrowser(page).locator(".tick.false")).toHaveCount(1);
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await expect(page.getByRole("heading", { name: "Now scroll up" })).toBeVisible();
  for (const deltas of [
    ticks(5, -120),
    ticks(3, 120),
    ticks(3, -120),
    ticks(20, 120),
    ticks(24, -120),
  ]) {
    await scroll(page, deltas);
    await page.keyboard.press("Enter");
  }
  const result = await latest(detent, "wheel");
  await expect(
    fromBrowser(page).getByRole("img", { name: `Score ${result.value} of 100` }),
  ).toBeVisible();
  await expect(fact(fromBrowser(page), "Events")).toHaveText("76");
  await expect(fromBrowser(page)).toContainText("Counted notchesWarning20 and 24, of 24");
  await expectAccessible(page);
  await page.getByRole("link", { name: "How this is measured" }).click();
  await expect(panel(page, "Wheel test")).toContainText("Cross-check");
});

test("an alert leads to the wheel test, which reads the device and lands on its trend", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "alerts/2");
  await page.getByRole("link", { name: "Confirm it with the wheel test" }).click();
  await page.getByRole("radio", { name: "Free" }).check();
  await button(page, "Start").click();
  await expect(panel(page, "From the device")).toContainText("Simulated office mouse");
  await button(page, "Finish").click();
  const result = await latest(demo, "wheel");
  await page.goto(`${demo.url}/#/devices/1`);
  await panel(page, "Trend")
    .getByRole("link", {
      name: result.has_verdict ? `Wheel test, score ${result.value}` : "Wheel test:",
    })
    .click();
  await expect(fact(panel(page, "From the device"), "Score")).toHaveText(String(result.value));
});

test("the browser measures a 250 Hz mouse", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "tests/polling");
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await button(page, "Start").click();
  const send = await stampedInput(page);
  await Promise.all(
    Array.from({ length: 300 }, (_, i) =>
      send("dispatchMouseEvent", 4 * i, { type: "mouseMoved", x: 300 + i, y: 20 }),
    ),
  );
  await expect(fromBrowser(page).locator(".headline")).toHaveText(/^(249|250|251) Hz$/);
  await page.keyboard.press("Enter");
  expect((await latest(detent, "polling")).value).toBeCloseTo(250, -0.5);
  await expect(panel(page, "History").getByRole("row").nth(1)).toContainText("Browser");
});

test("a slow hand is told to move faster instead of given a low rate", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "tests/polling");
  await button(page, "Start").click();
  const send = await stampedInput(page);
  await Promise.all(
    Array.from({ length: 100 }, (_, i) =>
      send("dispatchMouseEvent", 13 * i, { type: "mouseMoved", x: 300 + i, y: 20 }),
    ),
  );
  await expect(fromBrowser(page).locator(".headline")).toHaveText("Move faster");
});

test("a device at 8,000 Hz has its live figure, histogram and zoomable plot", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "tests/polling");
  await button(page, "Start").click();
  const device = panel(page, "From the device");
  await expect(fact(device, "Nominal")).toHaveText("8,000 Hz");
  await expect(device.getByRole("img", { name: /^Intervals/ })).toBeVisible();
  const result = await latest(demo, "polling");
  await expect(device.locator(".headline")).toHaveText(
    `${Math.round(result.value).toLocaleString("en-US")} Hz`,
  );

  const picture = () =>
    device
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const whole = await picture();
  await button(page, "Zoom in").click();
  await expect.poll(picture).not.toBe(whole);
  await expectAccessible(page);
  await page.goto(`${demo.url}/#/`);
  await expect(page.getByRole("article").first()).toContainText("8,000 Hz");
});

test("typing gives peak and sustained, without repeats and without the keys", async ({
  page,
  detent,
}) => {
  await signIn(page, await detent.start(), "tests/polling");
  const sent = [];
  page.on(
    "request",
    (request) => request.url().endsWith("/samples") && sent.push(...request.postDataJSON().samples),
  );
  await page.getByRole("radio", { name: "Keyboard" }).check();
  await button(page, "Start").click();
  const send = await stampedInput(page);
  for (const ms of [0, 100, 200, 240, 245, 340, 440]) {
    await send("dispatchKeyEvent", ms, {
      type: "keyDown",
      key: "q",
      code: "KeyQ",
      autoRepeat: ms === 245,
    });
  }
  await expect(fact(fromBrowser(page), "Presses")).toHaveText("6");
  await expect(fact(fromBrowser(page), "Typing peak")).toHaveText(/^(24\.\d|25\.\d) Hz$/);
  await expect(fact(fromBrowser(page), "Typing sustained")).toHaveText(/^(9\.9|10\.[01]) Hz$/);
  expect(sent.flatMap(Object.keys).filter((key) => key !== "type" && key !== "ms")).toEqual([]);

  // The test ends by itself, and the typing goes on.
  await expect(button(page, "Test again")).toBeVisible();
  await page.keyboard.type("a b \n");
  await expect(fact(fromBrowser(page), "Presses")).toHaveText("6");
  await expect(panel(page, "History")).toContainText(/Typing peak 2\d\.\d Hz, sustained/);
});

test("a controller's changes are counted once a frame", async ({ page, detent }) => {
  // Chromium can be sent no controller input, so this stick is simulated: it moves every other frame.
  await page.addInitScript(() => {
    let frames = 0;
    navigator.getGamepads = () => [
      null,
      {
        get axes() {
          return [Math.min(40, Math.floor(frames++ / 2))];
        },
        buttons: [],
      },
    ];
  });
  await signIn(page, await detent.start(), "tests/polling");
  await page.getByRole("radio", { name: "Controller" }).check();
  await button(page, "Start").click();
  await expect(fact(fromBrowser(page), "Events")).toHaveText("40");
  await button(page, "Finish now").click();
  const result = await latest(detent, "polling");
  await expect(fromBrowser(page).locator(".headline")).toHaveText(
    `≥ ${Math.round(result.value)} Hz`,
  );
  await expect(panel(page, "History")).toContainText(`≥ ${Math.round(result.value)} Hz`);
  await expect(panel(page, "History")).not.toContainText("Average");
  await expect(page.getByText("No controller found")).toHaveCount(0);
});

test("click speed counts the primary button, locks at the end, and can be compared and deleted", async ({
  page,
  detent,
}) => {
  await signIn(page, await detent.start(), "tests/clicks");
  await page.getByRole("radio", { name: "2 s", exact: true }).check();
  const pad = page.locator(".pad");
  async function clickTest(clicks) {
    await pad.hover();
    const send = await stampedInput(page);
    const { x, y } = await pad.boundingBox();
    const sending = Array.from({ length: clicks + 1 }, (_, i) => {
      const click = { x: x + 50, y: y + 50, button: i < clicks ? "left" : "right", clickCount: 1 };
      const ms = 100 * i + i * i;
      return [
        send("dispatchMouseEvent", ms, { ...click, type: "mousePressed" }),
        send("dispatchMouseEvent", ms + 40, { ...click, type: "mouseReleased" }),
      ];
    });
    await Promise.all(sending.flat());
    await expect(fact(fromBrowser(page), "Clicks")).toHaveText(String(clicks));
  }

  await clickTest(15);
  expect((await latest(detent, "clicks")).readings.browser).toMatchObject({ cps: 7.5, seconds: 2 });
  await expect(fact(fromBrowser(page), "Seconds")).toHaveText("2");
  await expect(fact(fromBrowser(page), "Clicks a minute")).toHaveText("450");
  await pad.click({ clickCount: 3, force: true });
  await expect(pad).toHaveText("7.50 CPSGold I1 more click would reach Platinum III.");
  await expect(panel(page, "History, 2 s").getByRole("checkbox")).toHaveCount(1);
  // Once at the top, and once in the history's row.
  for (const shown of [/7\.50/, /Gold I/]) await expect(page.getByText(shown)).toHaveCount(2);

  await button(page, "Try again").click();
  await clickTest(6);
  const history = panel(page, "History, 2 s");
  await expect(history.getByRole("checkbox")).toHaveCount(2);
  for (const box of await history.getByRole("checkbox").all()) await box.check();
  await expect(panel(page, "Comparison").getByRole("row", { name: "Clicks 15 6" })).toBeVisible();
  await expectAccessible(page);
  await history.getByRole("button", { name: "Delete", exact: true }).first().click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete it" }).click();
  await expect(history.getByRole("checkbox")).toHaveCount(1);
});

test("each finger's touch counts, and touch has its own history", async ({ browser, detent }) => {
  const page = await browser.newPage({ hasTouch: true });
  await signIn(page, await detent.start(), "tests/clicks");
  await page.getByRole("radio", { name: "2 s", exact: true }).check();
  await expect(page.locator(".pad")).toHaveCSS("touch-action", "none");
  const { x, y } = await page.locator(".pad").boundingBox();
  const send = await stampedInput(page);
  const touchPoints = [1, 2].map((id) => ({ id, x: x + 100 * id, y: y + 50 }));
  for (const ms of [0, 170, 380]) {
    await send("dispatchTouchEvent", ms, { type: "touchStart", touchPoints });
    await send("dispatchTouchEvent", ms + 50, { type: "touchEnd", touchPoints: [] });
  }
  await expect(fact(fromBrowser(page), "Clicks")).toHaveText("6");
  await expect(panel(page, "Score")).toContainText("by touch");
  await expect(panel(page, "History, 2 s").getByRole("checkbox")).toHaveCount(1);
  await page.getByRole("radio", { name: "Mouse" }).check();
  await expect(panel(page, "History, 2 s").getByRole("checkbox")).toHaveCount(0);
});

test("reaction time takes five attempts and repeats an early one", async ({ page, detent }) => {
  await page.addInitScript(() => {
    Math.random = () => 0.3;
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) =>
      request((ms) => {
        window.lastFrame = performance.timeOrigin + ms;
        callback(ms);
      });
  });
  await signIn(page, await detent.start(), "tests/reaction");
  const pad = page.locator(".pad");
  await pad.click();
  const send = await stampedInput(page);
  await send("dispatchKeyEvent", 600, { type: "keyDown", key: " " });
  await expect(pad).toContainText("Too early: this attempt is repeated. Attempt 1 of 5");

  // The press is stamped as coming this long after the page showed the signal.
  async function react(ms) {
    const shownAt = await pad.evaluate(
      (target) =>
        new Promise((resolve) => {
          const look = () => target.textContent.includes("Now") && resolve(window.lastFrame);
          new MutationObserver(look).observe(target, { attributes: true });
          look();
        }),
    );
    await send("dispatchKeyEvent", ms, { type: "keyDown", key: " " }, shownAt);
  }
  await react(40);
  await expect(pad).toContainText("Under 100 ms is a guess: this attempt is repeated. Attempt 1");

  const shown = [];
  for (let attempt = 1; attempt <= 5; attempt++) {
    await react(150);
    await expect(pad.locator(".headline")).not.toHaveText("Now");
    if (attempt < 5)
      shown.push(Number((await pad.textContent()).match(/([\d,]+) ms/)[1].replace(",", "")));
  }
  const { times, mean } = (await latest(detent, "reaction")).readings.browser;
  for (const [i, ms] of shown.entries()) expect(Math.abs(times[i] - ms)).toBeLessThan(0.51);
  expect(mean).toBeCloseTo(times.reduce((sum, ms) => sum + ms) / 5, 1);
  await expect(fact(fromBrowser(page), "Mean")).toHaveText(
    `${Math.round(mean).toLocaleString("en-US")} ms`,
  );
  await expect(fact(fromBrowser(page), "Early presses")).toHaveText("2");
  await expectAccessible(page);
});

test("a skipped stage gives no grade", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "tests/wheel");
  await button(page, "Start").click();
  await scroll(page, Array(20).fill(120));
  await expect(page.getByRole("heading", { name: "Now scroll up" })).toBeVisible();
  await scroll(page, Array(6).fill(-120));
  for (let stage = 1; stage < 5; stage++) {
    await button(page, "Next stage").press("Enter");
    await page.waitForTimeout(350); // a quicker second press is taken for a key that types twice
  }
  await button(page, "Finish").dblclick({ delay: 300 });
  await expect(fromBrowser(page)).toContainText("Incomplete");
  await expect(fact(fromBrowser(page), "Grade")).toHaveText("None");
  await expect(panel(page, "History").getByRole("row").nth(1)).toContainText("Incomplete–Guided");
  await expectAccessible(page);
});

test("a flick just after a stage has ended by itself is no fault", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "tests/wheel");
  await button(page, "Start").click();
  await scroll(page, Array(20).fill(120));
  // The flick is sent from within the page, so that a busy computer cannot make it late.
  await page.waitForFunction(() => {
    if (document.querySelector(".pad h2").textContent !== "Now scroll up") return false;
    for (let tick = 0; tick < 6; tick++) dispatchEvent(new WheelEvent("wheel", { deltaY: 120 }));
    return true;
  });
  await page.waitForTimeout(400); // no hand turns round at once
  for (const notches of [-8, 3, -3, 24, -24]) {
    await scroll(page, Array(Math.abs(notches)).fill(120 * Math.sign(notches)));
    await page.keyboard.press("Enter");
  }
  expect((await latest(detent, "wheel")).readings.browser).toMatchObject({
    events: 88,
    reversed_events: 0,
    counted: [24, 24],
  });
});

test("the method page gives the scorer's own outsized factors", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "method/wheel");
  const rules = await detent.get("/test-rules");
  await expect(panel(page, "Wheel test")).toContainText(
    new RegExp(
      `outsized at ${rules.outsized_on_device} times.*outsized at ${rules.outsized_in_browser} times`,
    ),
  );
});

test("with no controller the page says how to wake one, also after a reload", async ({
  page,
  detent,
}) => {
  await signIn(page, await detent.start(), "tests/polling");
  await page.getByRole("radio", { name: "Controller" }).check();
  await page.reload();
  await expect(page.getByRole("radio", { name: "Controller" })).toBeChecked();
  await expect(page.getByText("No controller found")).toBeVisible();
  await button(page, "Start").click();
  await button(page, "Finish now").press("Enter");
  await expect(page.getByRole("alert")).toContainText("press one of its buttons to wake it");
});

test("history orders by time after an import, and an unverified result stays marked", async ({
  page,
  detent,
}) => {
  await detent.start();
  const route = `/tests/${(await detent.call("POST", "/tests", { kind: "clicks", variant: "1s" })).id}`;
  const presses = Array.from({ length: 10 }, (_, i) => ({ type: "press", ms: 100 * i }));
  await detent.call("POST", `${route}/samples`, {
    now_ms: 1000,
    samples: [...presses, { type: "end", ms: 1000, value: 0.1 }],
  });
  await detent.call("POST", `${route}/finish`);
  const history = await detent.get("/export");
  Object.assign(history.results[0], { at: "2020-01-01T00:00:00Z", value: 7, verified: true });
  await detent.call("POST", "/import", history);

  await signIn(page, detent, "tests");
  await expect(page.getByText("Last: 10.00 CPS, unverified (1 s)")).toBeVisible();
  await page.getByRole("link", { name: "Click speed" }).click();
  await page.getByRole("radio", { name: "1 s", exact: true }).check();
  await page.reload();
  const boxes = panel(page, "History, 1 s").getByRole("checkbox");
  await expect(boxes).toHaveCount(2);
  for (const box of await boxes.all()) await box.check();
  for (const name of ["Result 7.00 CPS 10.00 CPS, unverified", "Rank Gold II Diamond III"]) {
    await expect(panel(page, "Comparison").getByRole("row", { name })).toBeVisible();
  }
});

test("a hidden tab, a closed one and a lost daemon each end the test with no result", async ({
  page,
  context,
  detent,
}) => {
  await detent.start();
  async function begin(tab) {
    await tab.goto(`${detent.url}/#/tests/wheel`);
    const started = tab.waitForResponse("**/api/v1/tests/*/samples");
    await tab.getByRole("button", { name: /^(Start|Test again)$/ }).press("Enter");
    return new URL((await started).url()).pathname.replace("/api/v1", "");
  }
  const stateOf = async (route) => (await detent.request("POST", route, {})).json.detail;

  await signIn(page, detent);
  const hidden = await begin(page);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByRole("alert")).toContainText("its tab was hidden");
  await expect.poll(() => stateOf(hidden)).toContain("cancelled");

  const other = await context.newPage();
  const closed = await begin(other);
  await other.close();
  await expect.poll(() => stateOf(closed)).toContain("This test has ended");
  expect((await detent.get("/results?kind=wheel")).results).toEqual([]);

  await begin(page);
  await detent.stop();
  await expect(page.getByRole("alert").first()).toContainText("Detent is not answering.");
});
