// Renews the manual's pictures from the demo, whose devices are simulated: npm run pictures
import { join } from "node:path";
import { expect, panel, signIn, test } from "../support/dashboard.js";
import { root } from "../support/detent.js";

test.use({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });

test("the manual's pictures", async ({ page, demo }) => {
  const save = (name, target = page) => target.screenshot({ path: join(root, "docs", name) });
  const open = (path) => page.goto(`${demo.url}/#/${path}`);

  await signIn(page, demo);
  await expect(page.getByText("days · steady")).toBeVisible();
  await save("dashboard.png");

  await open("devices/1");
  await expect(page.locator(".forecast")).toBeVisible();
  await save("pictures/device.png");

  await open("help/itself");
  await save("pictures/hands-off.png", panel(page, "Hands-off watch"));

  await demo.call("PATCH", "/devices/1/repair", { on: true, parts: ["wheel"] });
  await open("help/wheel/1");
  await expect(page.getByRole("button", { name: "Turn repair off" })).toBeVisible();
  await save("pictures/repair.png", panel(page, "3. Try it"));
});
