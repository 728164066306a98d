import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";

const wornWheel = join(root, "tests/cases/worn-wheel.csv");

async function occupiedPort() {
  const server = createServer().listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return server.address().port;
}

test("a second run opens the first one's dashboard, signed in", async ({ detent }) => {
  await detent.start();
  expect(await detent.run([])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("already running"),
  });
  await expect.poll(() => detent.opened).toHaveLength(1);
  const [url, code] = detent.opened[0].split("/#code=");
  expect(url).toBe(detent.url);
  expect(await detent.call("POST", "/session", { code })).toEqual({ token: detent.token });
});

test("a busy --port is an error", async ({ detent }) => {
  const port = await occupiedPort();
  const { status, stderr } = await detent.run(["run", "--port", String(port)]);
  expect(status).toBe(1);
  expect(stderr).toContain(`cannot listen on port ${port}: Address already in use`);
});

test("a busy usual port falls back to a free one, which is remembered", async ({ detent }) => {
  await detent.start();
  await detent.stop();
  const busy = await occupiedPort();
  writeFileSync(join(detent.folder, "detent.port"), String(busy));
  const { port } = await detent.start([]);
  expect(port).not.toBe(busy);
  await detent.stop();
  expect((await detent.start([])).port).toBe(port);
});

test("a data folder or database that cannot be used is named", async ({ detent }) => {
  const file = join(detent.home, "detent.db");
  execFileSync("sqlite3", [file, "CREATE TABLE theirs (x)"]);
  expect(await detent.run(["run", "--data-dir", `${file}/data`])).toMatchObject({
    status: 1,
    stderr: `detent: cannot create the data folder ${file}/data: Not a directory\n`,
  });
  const { status, stderr } = await detent.run(["--data-dir", detent.home, "run", "--port", "0"]);
  expect(status).toBe(1);
  expect(stderr).toContain(`cannot open the database ${file}: it belongs to another program`);
});

test("the demo says what it is, and leaves no database", async ({ demo }) => {
  expect(demo.daemon.stdout).toContain("simulated");
  expect((await demo.run(["status"])).stdout).toMatch(
    /^The wheel on your .* is worn: .*Simulated office mouse +watching +wheel +worn +\d\d .* left +early wear /s,
  );
  expect(await demo.json(["status"])).toMatchObject({
    demo: true,
    alerts: Array(5).fill({ status: "open" }),
  });
  expect(await demo.stop("SIGINT")).toBe(0);
  expect(readdirSync(demo.folder).filter((name) => name.includes(".db"))).toEqual([]);
});

test("closing its terminal is a normal stop", async ({ detent }) => {
  expect(await (await detent.start()).stop("SIGHUP")).toBe(0);
});

test("without a daemon, status and open say how to start one", async ({ detent }) => {
  for (const command of ["status", "open"]) {
    expect(await detent.run([command])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/not running.*detent'? run/),
    });
  }
});

test("wrong usage exits with 2", async ({ detent }) => {
  for (const args of [
    ["stauts"],
    ["analyze"],
    ["run", "--port", "70000"],
    ["permit", 'x", RUN+="y'],
  ]) {
    expect((await detent.run(args)).status, args.join(" ")).toBe(2);
  }
});

test("the debug log says why faults were counted, and nothing of keys", async ({ detent }) => {
  await detent.start(["--demo", "--port", "0", "--log-level", "debug"]);
  await detent.stop();
  const log = detent.daemon.stderr;
  expect(log).toContain("Device 1, wheel: counted, because");
  expect(log).toContain("Device 1, left: counted, because");
  // The demo's keyboard is device 3, and its E chatters.
  expect(log.match(/.*Device 3\b.*/g)).toEqual([expect.stringContaining("keyboard, readable")]);
  expect((await detent.run(["status", "--log-level", "loud"])).status).toBe(2);
});

test("analyze explains each suspect, and blames a driver for impossible values", async ({
  detent,
}) => {
  const explained = async (name) =>
    (await detent.run(["analyze", "--explain", join(root, "tests/cases", name)])).stdout;
  const count = (text, words) => text.split("\n").filter((line) => line.includes(words)).length;
  expect(count(await explained("slow-bounce.csv"), "Left button: counted, because")).toBe(25);
  expect(count(await explained("late-link.csv"), "not counted, because the reports were")).toBe(30);
  expect(count(await explained("fast-double-click.csv"), "both presses are whole")).toBe(75);
  expect(await explained("one-accident.csv")).toContain("one knock can make many");
  expect(await explained("stuck-delta.evtest")).toContain("The driver sends impossible values");
  const [{ health }] = (await detent.json(["analyze", "--explain", wornWheel])).devices;
  expect(health[0].state).toBe("failing");
});

test("analyze judges a file or a pipe, and stores nothing", async ({ detent }) => {
  const [fromFile] = (await detent.json(["analyze", wornWheel])).devices;
  expect(fromFile).toMatchObject({
    name: "worn-wheel",
    health: [{ part: "wheel", state: "failing", uses: 120 }],
  });
  expect(fromFile.health[0].first_alert_at_use).toBeLessThan(84);
  const [fromPipe] = (await detent.json(["analyze", "-"], readFileSync(wornWheel))).devices;
  expect(fromPipe.health).toEqual(fromFile.health);
  expect((await detent.run(["analyze", wornWheel])).stdout).toContain("replace the wheel");
  expect(readdirSync(detent.home)).not.toContain(".local");
});

test("a recording without events is no success", async ({ detent }) => {
  const { status, stdout, stderr } = await detent.run(
    ["analyze", "--json", "-"],
    "time_ms,type,value\n",
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toContain("holds no event");
});

test("a malformed recording gets its line and cause", async ({ detent }) => {
  expect(
    await detent.run(["analyze", "-"], "time_ms,type,value\n0,wheel,120\n9,wheel,up\n"),
  ).toMatchObject({
    status: 1,
    stdout: "",
    stderr: `detent: cannot read standard input: line 3: a wheel's value is a whole number, 120 a notch, not "up"\n`,
  });
  expect((await detent.run(["analyze", "absent.csv"])).stderr).toContain(
    "absent.csv: No such file",
  );
  expect((await detent.run(["analyze", detent.home])).stderr).toContain("it is a folder");
});
