import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";
import { spec } from "../support/openapi.js";

test("the server's routes and methods are the documented ones", async ({ demo }) => {
  const folder = join(root, "daemon/api");
  const tables = readdirSync(folder, { recursive: true }).filter((name) =>
    /(_routes|^api)\.cpp$/.test(name),
  );
  const served = tables.flatMap((name) =>
    readFileSync(join(folder, name), "utf8").match(/(?<=")\/(?!api\/)[\w/{}-]+(?=")/g),
  );
  const documented = Object.keys(spec.paths).map((path) => path.replace(/{\w+}/g, "{id}"));
  expect([...new Set(served)].sort()).toEqual(documented.sort());

  for (const [path, item] of Object.entries(spec.paths)) {
    const { headers } = await demo.request("OPTIONS", path.replace(/{\w+}/g, "1"));
    const methods = Object.keys(item).filter((key) => key !== "parameters");
    expect(headers.get("allow").toLowerCase().split(", ").sort(), path).toEqual(methods.sort());
  }
});

test("the demo's year went through the real analysis", async ({ demo }) => {
  const devices = await demo.get("/devices");
  expect(devices.map(({ name, health }) => [name, health[0]?.state])).toEqual([
    ["Simulated office mouse", "worn"],
    ["Simulated travel mouse", "healthy"],
    ["Simulated keyboard", "noisy"],
    ["Simulated controller", "worn"],
  ]);
  const all = await demo.get("/alerts");
  expect(all.map(({ part }) => part).sort()).toEqual([
    "connection",
    "keys",
    "left",
    "left_stick",
    "wheel",
    "wheel",
  ]);
  const alerts = all.filter(({ part }) => part === "wheel");
  expect(alerts).toMatchObject([
    { device_id: 1, part: "wheel", state: "worn", status: "open" },
    { status: "closed", closed_because: "recovered" },
  ]);
  expect(alerts[0].warranty.days_left).toBeGreaterThan(100);
  for (const route of [`/alerts/${alerts[1].id}/evidence`, "/devices/1/evidence"]) {
    const exhibits = await demo.get(route);
    expect(exhibits.length).toBeGreaterThan(3);
    for (const { events } of exhibits) expect(events.some(({ fault }) => fault)).toBe(true);
  }
  expect(await demo.get("/devices/1/notes")).toMatchObject([
    { kind: "cleaned", outcome: { effect: "helped" } },
  ]);
  expect(
    (await demo.get("/devices/1/filter?part=left")).windows.filter((one) => one.recommended),
  ).toHaveLength(1);
});

test("each range of the trend adds up, and all time equals the lifetime totals", async ({
  demo,
}) => {
  for (const [range, step] of Object.entries({
    day: "hour",
    week: "day",
    month: "day",
    year: "day",
    all: "day",
  })) {
    const trend = await demo.get(`/devices/1/trend?range=${range}`);
    expect(trend.step).toBe(step);
    expect(trend.points.reduce((sum, { uses }) => sum + uses, 0)).toBe(
      trend.up.uses + trend.down.uses,
    );
    expect(trend.outlook).toMatchObject({ direction: "worsening", failing: expect.any(Object) });
  }
  const unchanging = await demo.get("/devices/2/trend?range=all");
  expect(unchanging.total.uses).toBe((await demo.get("/devices/2")).health[0].uses);
  expect(unchanging.outlook).toMatchObject({ direction: "steady", failing: null });
});

test("devices can be renamed, merged, replaced and forgotten", async ({ demo }) => {
  const name = `"; DROP TABLE devices; <i>鼠`;
  expect((await demo.call("PATCH", "/devices/2", { name })).name).toBe(name);
  expect((await demo.call("PATCH", "/devices/2", { name: null })).name).toBe(
    "Simulated travel mouse",
  );
  expect((await demo.call("POST", "/devices/1/merge", { from: 2 })).identities).toHaveLength(2);
  expect(await demo.call("POST", "/devices/1/replace")).toMatchObject({ id: 5, capture: "live" });
  expect(await demo.get("/devices/1")).toMatchObject({ retired: true, capture: "unplugged" });
  await demo.call("DELETE", "/devices/1");
  expect((await demo.get("/devices")).map(({ id }) => id)).toEqual([3, 4, 5]);
  expect(await demo.get("/alerts")).toMatchObject([{ device_id: 4 }, { device_id: 3 }]);
});

test("a wrong request names its cause and changes nothing", async ({ demo }) => {
  const before = await demo.get("/devices/2");
  for (const [method, route, body, status, cause] of [
    ["PATCH", "/devices/2", "{", 400, "not JSON"],
    ["PATCH", "/devices/2", [], 400, "A JSON object"],
    ["PATCH", "/devices/2", { nmae: "x" }, 400, '"nmae" is not a field'],
    ["PATCH", "/devices/2", { name: "x", muted: "yes" }, 400, '"muted" must be true or false'],
    ["PATCH", "/devices/2", { name: "x".repeat(101) }, 400, "at most 100 characters"],
    ["PATCH", "/devices/2", { purchased_on: "2025-02-30" }, 400, "a date such as"],
    ["PATCH", "/devices/2", { purchased_on: "2999-01-01" }, 400, "future"],
    ["PATCH", "/devices/2", '{"warranty_months":1e999}', 400, "too large"],
    ["PATCH", "/settings", { keep_events_days: 0 }, 400, "from 1 to 36500"],
    ["POST", "/devices/2/merge", { from: 3 }, 409, "same kind"],
    ["POST", "/devices/2/merge", { from: 99 }, 404, "no device 99"],
    ["POST", "/devices/2/notes", { kind: "note", text: " " }, 400, "needs some"],
    ["DELETE", "/devices/2/notes/1", undefined, 404, "no such note"],
    ["GET", "/devices/2/trend?range=decade", undefined, 400, "one of day, week"],
    ["PATCH", "/alerts/2", { status: "closed" }, 400, "Acknowledge it instead"],
    ["PATCH", "/alerts/1", { status: "open" }, 409, "closed"],
    ["GET", "/devices/x", undefined, 404, "no such route"],
  ]) {
    const { json } = await demo.request(method, route, body);
    expect(json, `${method} ${route}`).toMatchObject({
      status,
      detail: expect.stringContaining(cause),
    });
  }
  expect(await demo.get("/devices/2")).toEqual({ ...before, last_seen: expect.any(String) });
});

test("an acknowledged setting survives a kill", async ({ detent }) => {
  await detent.start();
  expect(Object.values(await detent.get("/settings"))).toEqual([
    false,
    "normal",
    false,
    7,
    400,
    null,
    null,
    null,
    false,
    false,
  ]);
  await detent.call("PATCH", "/settings", { keep_events_days: null, keep_alerts_days: 90 });
  await detent.stop("SIGKILL");
  await detent.start();
  expect(Object.values(await detent.get("/settings"))).toEqual([
    false,
    "normal",
    false,
    null,
    400,
    null,
    null,
    90,
    false,
    false,
  ]);
});
