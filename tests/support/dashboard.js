import axe from "axe-core";
import { test as base, expect } from "./detent.js";

export { expect };

/** A page fails its test by throwing, or by breaking its content security policy. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "console",
      (message) => /Content Security/i.test(message.text()) && errors.push(message.text()),
    );
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function signIn(page, detent, path = "") {
  await page.goto(detent.link);
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
  if (path) await page.goto(`${detent.url}/#/${path}`);
}

export function panel(page, name) {
  return page.getByRole("region", { name, exact: true });
}

/** The value beside a name in a list of facts. */
export function fact(within, name) {
  return within.locator(`dt:text-is("${name}") + dd`);
}

/** Waits until the page has felt each tick, since the browser would merge those that pile up. */
export async function scroll(page, deltas) {
  for (const delta of deltas) {
    const felt = page.evaluate(
      () => new Promise((resolve) => addEventListener("wheel", () => resolve(), { once: true })),
    );
    await page.evaluate(() => 0);
    await page.mouse.wheel(0, delta);
    await felt;
  }
}

/** Nothing reaches past the window's sides, or has to be scrolled sideways. */
export async function expectFits(page) {
  const misfits = () =>
    [
      ...document.querySelectorAll(
        "html, body :not(svg *, .visually-hidden, .visually-hidden *, input, select, textarea, progress, .plot *)",
      ),
    ]
      .filter(
        (one) =>
          one.getBoundingClientRect().right > innerWidth + 1 ||
          one.scrollWidth > one.clientWidth + 8,
      )
      .map((one) => one.outerHTML.slice(0, 100));
  await expect.poll(() => page.evaluate(misfits), page.url()).toEqual([]);
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
    page.url(),
  ).toEqual([]);
}
