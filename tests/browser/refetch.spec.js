// A change that is made elsewhere reaches an open page, which fetches only what it is about.

import { expect, signIn, test } from "../support/dashboard.js";

/** The routes that the page has asked for, with each id written as N. */
function watchRequests(page) {
  const asked = new Set();
  page.on("request", (request) => {
    const route = new URL(request.url()).pathname.match(/^\/api\/v1(.*)/)?.[1];
    if (route) asked.add(route.replace(/\d+/g, "N"));
  });
  return asked;
}

/** Opens a page that hears the daemon's changes, but not the demo's endless scrolling. */
async function openQuietly(page, demo, path) {
  await page.addInitScript(() => {
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", {
      set(listener) {
        set.call(this, (event) => JSON.parse(event.data).type === "changed" && listener(event));
      },
    });
  });
  await signIn(page, demo, path);
  await page.reload({ waitUntil: "networkidle" });
}

test("a new note is shown, and nothing is fetched that a note cannot alter", async ({
  page,
  demo,
}) => {
  const [{ id }] = await demo.get("/devices");
  await openQuietly(page, demo, `devices/${id}`);
  const asked = watchRequests(page);
  await demo.call("POST", `/devices/${id}/notes`, { kind: "note", text: "Dropped it" });
  await expect(page.getByText("Dropped it")).toBeVisible();
  expect([...asked]).toEqual(expect.arrayContaining(["/devices/N/notes", "/devices/N/trend"]));
  for (const route of ["/parts", "/devices", "/alerts", "/results"])
    expect([...asked]).not.toContain(route);
});

/** A device that is plugged in was last seen now, which differs from one answer to the next. */
function timeless(answer) {
  return Array.isArray(answer) ? answer.map(({ last_seen: _, ...rest }) => rest) : answer;
}

test("each kind of change leaves every route that the page holds up to date", async ({
  page,
  demo,
}) => {
  const [{ id }, twin] = await demo.get("/devices");
  const alert = (await demo.get("/alerts")).find((one) => one.status === "open");
  const [result] = (await demo.get("/results?kind=controller")).results;
  await demo.call("PATCH", "/settings", { paused: true }); // so that the counts stand still

  const held = new Map();
  page.on("response", (response) => {
    const route = response.url().match(/\/api\/v1(.*)/)?.[1];
    if (route && response.request().method() === "GET")
      held.set(
        route,
        response.json().catch(() => undefined),
      );
  });
  async function expectFreshAfter(path, changes) {
    await page.goto("about:blank", { waitUntil: "networkidle" });
    held.clear();
    await page.goto(`${demo.url}/#/${path}`, { waitUntil: "networkidle" });
    expect(held.size).toBeGreaterThan(4);
    const routes = [...held.keys()];
    for (const change of changes) {
      await demo.call(...change);
      for (const route of routes) {
        await expect(async () => {
          expect(timeless(await held.get(route)), `${route} after ${change[1]}`).toEqual(
            timeless(await demo.get(route)),
          );
        }).toPass({ timeout: 10_000 });
      }
    }
  }

  await signIn(page, demo);
  await expectFreshAfter("settings", [
    ["PATCH", "/settings", { sensitivity: "high" }],
    ["PATCH", "/settings", { keep_events_days: 3 }],
  ]);
  await expectFreshAfter(`devices/${id}`, [
    ["PATCH", `/alerts/${alert.id}`, { status: "acknowledged" }],
    ["PATCH", `/devices/${id}`, { name: "Mine", purchased_on: "2020-01-01", warranty_months: 240 }],
    ["POST", `/devices/${id}/notes`, { kind: "cleaned" }],
    ["POST", `/devices/${id}/merge`, { from: twin.id }],
  ]);
  await expectFreshAfter(`devices/${result.device_id}`, [["DELETE", `/results/${result.id}`]]);
});
