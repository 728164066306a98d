import { execFileSync } from "node:child_process";
import { firefox } from "@playwright/test";
import { test as base, expect } from "./detent.js";

export { expect };

/** Firefox on an X server of its own. WebDriver BiDi reads the page, and xdotool is the hand. */
class Firefox {
  async open(detent, preferences) {
    const env = { HOME: detent.home, PATH: process.env.PATH };
    const options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"];
    const server = detent.spawn(options, "", "Xvfb", env);
    await expect.poll(() => server.stdout).toContain("\n");
    this.env = { ...env, DISPLAY: `:${server.stdout.trim()}` };
    this.browser = await firefox.launch({
      channel: "moz-firefox",
      executablePath:
        process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"]).toString().trim(),
      headless: false,
      env: this.env,
      firefoxUserPrefs: preferences,
    });
    this.page = await this.browser.newPage({ viewport: null });
    return this;
  }

  /** Sends real X events. The words are xdotool's commands. */
  hand(commands) {
    execFileSync("xdotool", commands.trim().split(/\s+/), { env: this.env });
  }

  /** Finds where the page lies on the screen, which Firefox may keep secret from scripts. */
  async findPage() {
    await this.page.evaluate(() =>
      addEventListener("mousemove", (event) => {
        window.pointer = [event.clientX, event.clientY];
      }),
    );
    let x = 400;
    await expect
      .poll(() => {
        this.hand(`mousemove ${x++} 500`);
        return this.page.evaluate(() => window.pointer);
      })
      .toBeDefined();
    // The pointer's moves differ only sideways, by a few pixels.
    const [left, top] = await this.page.evaluate(() => window.pointer);
    this.corner = [x - left, 500 - top];
  }

  async pointAt(locator) {
    await expect(locator).toBeVisible();
    const [x, y] = await locator.evaluate((element) => {
      element.scrollIntoView({ block: "nearest" });
      const { left, top, width, height } = element.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    });
    this.hand(`mousemove ${Math.round(this.corner[0] + x)} ${Math.round(this.corner[1] + y)}`);
  }

  async click(locator) {
    await this.pointAt(locator);
    // The page drops a click that follows another in the same place within half a second.
    this.hand("sleep 0.6 click 1");
  }
}

export const test = base.extend({
  preferences: [{}, { option: true }],
  fox: async ({ detent, preferences }, use) => {
    const fox = await new Firefox().open(await detent.start(), preferences);
    const errors = [];
    fox.page.on("pageerror", (error) => errors.push(error.message));
    await fox.page.goto(detent.link);
    await expect(fox.page.getByRole("heading", { name: "Overview" })).toBeVisible();
    await fox.findPage();
    await use(fox);
    await fox.browser.close();
    expect(errors).toEqual([]);
  },
});
