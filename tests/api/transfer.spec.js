import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";

const nothing = { devices: 0, days: 0, alerts: 0, notes: 0, results: 0 };

/** The demo's history with a test result in it, and then a real daemon in its place. */
async function exportFrom(demo) {
  await demo.call("PATCH", "/settings", { paused: true });
  await demo.call("PATCH", "/devices/1", { name: '=cmd|"x";@y' });
  const { id } = await demo.call("POST", "/tests", {
    kind: "switches",
    variant: "free",
    device_id: 1,
  });
  await demo.call("POST", `/tests/${id}/samples`, {
    now_ms: 9,
    samples: [{ type: "press", ms: 1 }],
  });
  expect((await demo.call("POST", `/tests/${id}/finish`)).stored_while_paused).toBe(true);
  return demo.get("/export");
}

function lifetimes(devices) {
  return devices.map(({ name, health }) => [
    name,
    health.map(({ part, uses, faults }) => [part, uses, faults]),
  ]);
}

function withoutDate({ exported_at: _, ...history }) {
  return history;
}

test("a history moves whole, with or without a daemon, and importing it again changes nothing", async ({
  demo,
}) => {
  const file = join(demo.home, "history.json");
  const history = await exportFrom(demo);
  const routes = [
    "/devices/1/trend?range=all",
    "/devices/1/trend?range=day&part=left",
    "/devices/1/evidence",
    "/devices/1/notes",
    "/devices/3/keys",
    "/alerts",
    "/alerts/2/evidence",
    "/results?kind=controller",
  ];
  const wholeResult = async () =>
    `/results/${(await demo.get("/results?kind=switches")).results[0].id}`;
  // Alerts and results are numbered anew.
  const answers = async () =>
    JSON.stringify(
      await Promise.all([...routes, await wholeResult()].map((route) => demo.get(route))),
      (key, value) => (key === "id" ? 0 : value),
    );
  const before = await answers();
  const devices = lifetimes(await demo.get("/devices"));
  await demo.stop();

  writeFileSync(file, `\ufeff${JSON.stringify(history, null, 2)}`, "utf16le");
  expect(await demo.json(["import", file])).toMatchObject({
    devices: 4,
    alerts: 6,
    notes: 1,
    results: 10,
  });
  const once = JSON.parse((await demo.run(["export"])).stdout);
  await demo.start();
  expect(await answers()).toEqual(before);
  expect(lifetimes(await demo.get("/devices")).slice(0, 4)).toEqual(devices);

  const running = withoutDate(await demo.get("/export"));
  expect(await demo.json(["import", file])).toEqual(nothing);
  expect(await demo.json(["import", "-"], JSON.stringify(once))).toEqual(nothing);
  expect(withoutDate(await demo.get("/export"))).toEqual(running);
});

test("one mouse on two computers adds up once, however often the history goes round", async ({
  demo,
}) => {
  const home = await exportFrom(demo);
  const uses = async () => (await demo.get("/devices/1")).health[0].uses;
  const own = await uses();
  const office = structuredClone(home);
  office.devices = office.devices.slice(0, 1);
  office.results = [];
  const lifetime = {
    span: "lifetime",
    part: "wheel",
    uses: 100,
    faults: 0,
    uses_up: 0,
    faults_up: 0,
  };
  office.devices[0].sources = [{ id: "office", counts: [lifetime] }];

  expect(await demo.call("POST", "/import", office)).toEqual(nothing);
  expect(await uses()).toBe(own + 100);
  lifetime.uses = 150;
  await demo.call("POST", "/import", office);
  expect(await uses()).toBe(own + 150);

  await demo.call("POST", "/devices/1/merge", { from: 2 });
  const merged = await uses();
  for (const history of [home, office, await demo.get("/export")]) {
    expect(await demo.call("POST", "/import", history)).toEqual(nothing);
    expect(await uses()).toBe(merged);
  }
});

test("a failed import names the cause and stores nothing", async ({ demo }) => {
  const history = await exportFrom(demo);
  await demo.stop();
  const empty = withoutDate(await (await demo.start()).get("/export"));
  const spoilt = (spoil) => {
    const copy = structuredClone(history);
    spoil(copy);
    return JSON.stringify(copy);
  };
  for (const [text, cause] of [
    [JSON.stringify(history).slice(0, 90_000), "is cut off"],
    [JSON.stringify(history).replace('"sources":', '"sources"'), "goes wrong at byte"],
    ["time_ms,type,value\n", "use `detent analyze`"],
    [spoilt((copy) => Object.assign(copy, { version: 4, more: 1 })), "Upgrade Detent"],
    [
      spoilt((copy) => Object.assign(copy.devices[2].sources[0].counts[9], { uses: -1 })),
      'devices[2]: In sources[0]: In counts[9]: "uses"',
    ],
    [spoilt((copy) => Object.assign(copy.results[0], { device_id: 77 })), "not in this file"],
  ]) {
    expect(await demo.run(["import", "-"], text)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  // The database itself refuses the very last row.
  execFileSync("sqlite3", [
    join(demo.folder, "detent.db"),
    "CREATE TRIGGER full BEFORE INSERT ON test_results BEGIN SELECT RAISE(ABORT, 'no room'); END",
  ]);
  expect((await demo.request("POST", "/import", history)).json.detail).toContain("no room");
  expect(withoutDate(await demo.get("/export"))).toEqual(empty);
});

test("the tables hold no formula, and the events are a recording", async ({ demo }) => {
  await exportFrom(demo);
  const guarded = `"'=cmd|""x"";'@y"`;
  expect(await demo.get("/export/trends")).toContain(`,1,${guarded},wheel,`);
  expect(await demo.get("/export/results")).toContain(
    `,1,${guarded},switches,"free",browser,,true,false,false\r\n`,
  );

  const events = await demo.get("/devices/1/events");
  expect(events).toMatch(/^# device: =cmd\|"x" @y\n# start: .*Z\ntime_ms,type,value\n0\.000,/);
  const [wheel, left] = (await demo.call("POST", "/analyze", events)).devices[0].health;
  expect(wheel.uses).toBe(events.match(/,wheel,/g).length);
  expect([wheel.faults > 50, left.part]).toEqual([true, "left"]);
});

test("export and backup write private files, and say what is missing", async ({ demo }) => {
  expect((await demo.run(["export"])).stderr).toContain("there is no history in");
  const history = await exportFrom(demo);
  await demo.stop();
  await (await demo.start()).call("POST", "/import", history);
  expect((await demo.run(["export", "--events"])).stderr).toContain(
    "choose one mouse with --device",
  );
  expect(
    (await demo.run(["export", "--events", "--device", "Simulated travel mouse"])).stdout,
  ).toContain("# device: Simulated travel");
  expect((await demo.run(["export", "--csv", "trends", "/absent/x"])).stderr).toContain(
    "No such file",
  );

  const { written: table } = await demo.json([
    "export",
    "--csv",
    "trends",
    join(demo.home, "t.csv"),
  ]);
  const { written: copy } = await demo.json(["backup"]);
  for (const file of [table, copy]) expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await demo.run(["backup", copy])).stderr).toContain("exists already");
  expect(
    execFileSync("sqlite3", [
      copy,
      "PRAGMA integrity_check; SELECT count(*) FROM alerts",
    ]).toString(),
  ).toBe("ok\n6\n");
  await demo.call("DELETE", "/stored");
  expect(readdirSync(demo.folder).join()).not.toContain("backup");
});

test("a recording may be larger than other bodies, and its errors name the line", async ({
  demo,
}) => {
  const rows = Array.from({ length: 200_000 }, (_, i) => `${i * 30},wheel,120\n`).join("");
  expect((await demo.call("POST", "/analyze", rows)).devices[0].health).toMatchObject([
    { uses: 200_000, state: "healthy" },
  ]);
  expect((await demo.request("POST", "/analyze?wheel_test=true", rows)).status).toBe(200);
  expect((await demo.request("POST", "/analyze", rows, {})).status).toBe(413);
  expect((await demo.request("POST", "/analyze", `${rows}1,wheel,x`)).json.detail).toContain(
    "line 200001",
  );
  for (const name of readdirSync(join(root, "tests/cases"))) {
    const path = join(root, "tests/cases", name);
    const refusal = { "no-times.xinput": "prints no times", "stick.jstest": "`jstest`" }[name];
    if (refusal) {
      const { json } = await demo.request("POST", "/analyze", readFileSync(path, "utf8"));
      expect(json.detail).toContain(refusal);
      continue;
    }
    const { devices } = await demo.call("POST", "/analyze", readFileSync(path, "utf8"));
    expect(devices[0].health).toEqual((await demo.json(["analyze", path])).devices[0].health);
  }
});
