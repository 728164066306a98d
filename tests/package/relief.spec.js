// From a fresh install's first page to a filtered mouse: Debian in QEMU, with its real kernel,
// systemd and polkit, and this machine's Chromium on the dashboard. Needs `./dev package` first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "@playwright/test";
import { root } from "../support/detent.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("a worn mouse is filtered after at most six clicks and one password", async ({ browser }) => {
  test.setTimeout(900_000);
  const port = await freePort();
  const dist = join(root, "build/dist");
  const guest = spawn(
    join(root, "tests/package/boot"),
    [
      "bookworm",
      join(root, "build/worn_desk"),
      join(
        dist,
        readdirSync(dist).find((name) => name.endsWith(".deb")),
      ),
    ],
    {
      env: { ...process.env, DASHBOARD_PORT: port },
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    },
  );
  const lines = createInterface({ input: guest.stdout })[Symbol.asyncIterator]();
  const next = async (word) => {
    const { value = "" } = await lines.next();
    expect(value).toMatch(new RegExp(`^${word} `));
    return value.slice(word.length + 1);
  };

  try {
    for (const isKeyboardOnly of [false, true]) {
      const link = (await next("link")).replace(":7417", `:${port}`);
      const page = await browser.newPage();
      let clicks = 0;
      const choose = async (role, name) => {
        const control = page.getByRole(role, { name });
        await expect(control).toBeVisible({ timeout: 60_000 });
        clicks += 1;
        // The page takes a quick second click for a bounce.
        if (!isKeyboardOnly) return page.waitForTimeout(600).then(() => control.click());
        for (
          let tabs = 0;
          !(await control.evaluate((one) => one === document.activeElement));
          ++tabs
        ) {
          expect(tabs).toBeLessThan(40);
          await page.keyboard.press("Tab");
        }

        await page.keyboard.press("Enter");
      };
      const began = Date.now();
      await page.goto(link);
      await choose("link", "It scrolls the wrong way");
      if (isKeyboardOnly) {
        await choose("button", "It is Test mouse");
        await expect(page.getByText("passwords included")).toBeVisible();
        await choose("button", "Allow it");
      }
      await expect(page.getByText("It is Test mouse. Detent has seen")).toBeVisible({
        timeout: 60_000,
      });
      await choose("button", "Skip this");
      if (!isKeyboardOnly) await expect(page.getByText("virtual keyboard or mouse")).toBeVisible();
      await choose("button", /urn repair on/);
      await expect(page.getByText("has stopped nothing yet. It has been on")).toBeVisible({
        timeout: 60_000,
      });
      await page.waitForTimeout(1000); // the owner tries it
      await choose("button", "Keep repair on");
      await expect(page.getByText("4. Fix it for good")).toBeVisible();
      expect(await next("result")).toBe(
        "0 false ticks passed, after the dialogs [org.detent.Detent.permit ]",
      );
      expect(clicks).toBeLessThanOrEqual(6);
      console.log(`${clicks} choices and ${Math.round((Date.now() - began) / 1000)} s`);
      await page.close();
    }
  } finally {
    if (guest.exitCode === null) process.kill(-guest.pid);
  }
});
