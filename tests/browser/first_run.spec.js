import { join } from "node:path";
import { expect, expectAccessible, panel, signIn, test } from "../support/dashboard.js";
import { checkSchema } from "../support/openapi.js";

// The browser's machine may have no mouse, so these tests show the demo's daemon as a real one.
// tests/kernel checks that a real daemon gives these problems.
async function passOffAsReal(page, demo, problems) {
  const status = { ...(await demo.get("/status")), demo: false, problems };
  checkSchema("#/components/schemas/Status", status);
  await page.route("**/api/v1/status", (route) => route.fulfill({ json: status }));
}

test("the commands on the pages work when pasted, for the demo in a folder of its own", async ({
  page,
  detent,
}) => {
  detent.folder = join(detent.home, "it's a $folder");
  await detent.start(["--port", "0", "--data-dir", detent.folder]);
  await detent.start(["--demo", "--port", "0", "--data-dir", detent.folder]);
  const paste = async (shown) =>
    detent.spawn(["-c", `exec ${await shown.textContent()}`], "", "/bin/sh");
  await page.goto(detent.url);
  const field = page.getByLabel("Sign-in link");
  await field.fill("hello");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not a sign-in link");
  await field.fill((await (await paste(page.locator("code").last())).ended).stdout);
  await field.press("Enter");
  await expect(page.getByText("their history are simulated")).toBeVisible();

  await detent.stop();
  await paste(page.getByRole("alert").locator("code"));
  await expect(
    page.getByRole("link", { name: "Simulated office mouse", exact: true }),
  ).toBeVisible();
});

test("a browser that is not signed in is told how, and a bookmark works afterwards", async ({
  page,
  browser,
  detent,
}) => {
  await detent.start();
  await page.goto(detent.url);
  await expect(page.getByText(`${detent.program} open`, { exact: true })).toBeVisible();
  await expectAccessible(page);

  await signIn(page, detent);
  expect(page.url()).toBe(`${detent.url}/#/`);
  await page.goto(`${detent.url}/#/alerts`);
  await page.reload();
  await expect(page.getByText("Nothing needs attention")).toBeVisible();

  const stranger = await browser.newPage();
  await stranger.goto(detent.link);
  await expect(stranger.getByText("That link was used already")).toBeVisible();
});

test("with no mouse, the first run does not ask for a scroll, and can be dismissed", async ({
  page,
  detent,
}) => {
  await page.route("**/api/v1/devices", (route) => route.fulfill({ json: [] }));
  await signIn(page, await detent.start());
  const firstRun = panel(page, "First run");
  await expect(firstRun.getByRole("heading")).toHaveText("Welcome to Detent");
  for (const { message } of (await detent.get("/status")).problems)
    await expect(page.getByText(message)).toBeVisible();
  await expectAccessible(page);
  await firstRun.getByRole("button", { name: "Dismiss" }).click();
  await page.reload();
  await expect(panel(page, "How things stand")).toBeVisible();
  await expect(firstRun).toHaveCount(0);
});

test("the first run says to scroll, and says so when nothing answers", async ({ page, demo }) => {
  // Simulated: the travel mouse, which lies still, as a mouse that has never been used.
  const mouse = await demo.get("/devices/2");
  mouse.health = [{ ...mouse.health[0], state: "learning", score: null, uses: 0 }];
  await page.route("**/api/v1/devices", (route) => route.fulfill({ json: [mouse] }));
  await passOffAsReal(page, demo, []);
  await signIn(page, demo);
  const firstRun = panel(page, "First run");
  await expect(firstRun.getByRole("heading")).toHaveText("Scroll now");
  await page.mouse.wheel(0, 120);
  await expect(firstRun).toContainText("No device has answered.");
  await expect(firstRun).toContainText(`${demo.program} doctor`);
  await expectAccessible(page);
});

test("it shows which device answered, and the command for one that cannot", async ({
  page,
  demo,
}) => {
  const command = "sudo detent permit 046d:b034";
  await passOffAsReal(page, demo, [
    { cause: "can_type", message: "This mouse can also type.", command },
  ]);
  await signIn(page, demo);
  await expect(
    page.getByRole("heading", { name: "Simulated office mouse answered" }),
  ).toBeVisible();
  await expect(page.getByText(command)).toBeVisible();
  await page.getByRole("button", { name: "Got it" }).click();
  await page.reload();
  await expect(page.getByText(command)).toBeVisible();
  await expect(panel(page, "First run")).toHaveCount(0);
});

test("the page says when the daemon is gone, and catches up when it is back", async ({
  page,
  demo,
}) => {
  await signIn(page, demo);
  await expect(page.getByText("Watching", { exact: true })).toHaveCount(3);
  await demo.stop();
  await expect(page.getByRole("alert")).toContainText("Detent is not answering.");
  await expect(page.getByText("Healthy")).toHaveCount(0);
  await demo.start(["--demo", "--port", String(demo.port)]);
  await expect(page.getByText("Watching", { exact: true })).toHaveCount(3);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a phantom mouse gets no card, and a silent wheel and a receiver's keys are explained", async ({
  page,
  demo,
}, info) => {
  // Simulated: two more devices, made from the demo's first.
  const [first, ...others] = await demo.get("/devices");
  const wheel = { ...first.health[0], state: "not_applicable", score: null, uses: 0, faults: 0 };
  const phantom = { ...first, id: 90, name: "Empty receiver", unused: true, health: [wheel] };
  const problem = { cause: "wheel_silent", message: "Solaar may have diverted it.", command: null };
  const roles = [
    { kind: "mouse", access: "readable", nodes: ["/dev/input/event5"] },
    { kind: "keyboard", access: "needs_consent", nodes: ["/dev/input/event4"] },
  ];
  const diverted = { ...first, problem, roles, health: [wheel] };
  for (const device of [phantom, diverted]) checkSchema("#/components/schemas/Device", device);
  await page.route("**/api/v1/devices", (route) =>
    route.fulfill({ json: [diverted, ...others, phantom] }),
  );
  await signIn(page, demo);
  await expect(page.getByText("Never used: Empty receiver")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Empty receiver" })).toHaveCount(0);
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("overview.png"), fullPage: true });

  await page.getByRole("link", { name: first.name, exact: true }).click();
  await expect(page.getByText(problem.message)).toBeVisible();
  await expect(panel(page, "Watch for keys that type twice")).toContainText("can also send keys");
  await page.screenshot({ path: info.outputPath("device.png"), fullPage: true });
});
