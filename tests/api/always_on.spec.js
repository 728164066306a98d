import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";

function childOf({ child: { pid } }) {
  return Number(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));
}

test("without a service manager, start brings a crashed daemon back and not a stopped one", async ({
  detent,
}) => {
  const starter = detent.spawn(["start"]);
  const isRunning = async () => (await detent.run(["status"])).status === 0;
  await expect.poll(() => detent.opened).toHaveLength(1);
  const crashed = childOf(starter);
  process.kill(crashed, "SIGKILL");
  await expect.poll(async () => ![0, crashed].includes(childOf(starter)) && isRunning()).toBe(true);
  process.kill(childOf(starter), "SIGTERM");
  expect((await starter.ended).status).toBe(0);
  expect(await isRunning()).toBe(false);
});

test("a pause outlasts a restart, and a refused change changes nothing", async ({ detent }) => {
  await (await detent.start()).call("PATCH", "/settings", { paused: true, sensitivity: "high" });
  const { json } = await detent.request("PATCH", "/settings", { paused: false, sensitivity: "x" });
  expect(json.detail).toContain("one of normal, low, high");
  await detent.stop("SIGKILL");
  await detent.start();
  expect(await detent.get("/settings")).toMatchObject({ paused: true, sensitivity: "high" });
  expect((await detent.run(["status"])).stdout).toContain("Paused");
});

test("start at login that cannot be written names the cause", async ({ detent }) => {
  writeFileSync(join(detent.home, ".config"), "");
  await detent.start();
  const { status, json } = await detent.request("PATCH", "/settings", { start_at_login: true });
  expect([status, json.detail]).toEqual([409, expect.stringContaining("Not a directory")]);
});

test("the log is private, and bounded", async ({ detent }) => {
  await (await detent.start()).stop();
  const log = join(detent.folder, "detent.log");
  for (let round = 0; round < 3; round++) {
    writeFileSync(log, "x".repeat(256 * 1024 - 10));
    await (await detent.start()).request("POST", "/test-notification");
    await detent.stop();
    expect(readFileSync(log, "utf8")).toMatch(/^\d.*Cannot show a notification/s);
  }
  expect(readdirSync(detent.folder).filter((name) => name.endsWith(".log"))).toHaveLength(2);
  expect(statSync(log).mode & 0o777).toBe(0o600);
});

test("erasing leaves nothing in the data folder", async ({ demo }) => {
  const secret = "a note that must not outlive erasing";
  await demo.call("POST", "/devices/1/notes", { kind: "note", text: secret });
  writeFileSync(join(demo.folder, "demo.db.format-1"), secret);
  writeFileSync(join(demo.folder, "demo.1.log"), secret);
  const holders = () =>
    readdirSync(demo.folder).filter((name) =>
      readFileSync(join(demo.folder, name)).includes(secret),
    );
  expect(holders().length).toBeGreaterThan(2);
  await demo.call("PATCH", "/devices/2", { ignored: true });
  await demo.call("DELETE", "/stored");
  expect(holders()).toEqual([]);
  expect(existsSync(join(demo.folder, "token"))).toBe(true);
  expect((await demo.get("/devices")).map(({ id, ignored }) => [id, ignored])).toEqual([
    [5, false],
    [6, true],
    [7, false],
    [8, false],
  ]);
});

test("status --json is one line that a bar can show, with or without a daemon", async ({
  detent,
}) => {
  const stopped = await detent.run(["status", "--json"]);
  expect([stopped.status, JSON.parse(stopped.stdout).class]).toEqual([1, "stopped"]);
  await (await detent.start(["--demo", "--port", "0"])).call("PATCH", "/devices/1", {
    name: "<b>&",
  });
  const { stdout } = await detent.run(["status", "--json"]);
  expect(stdout.trimEnd()).not.toContain("\n");
  expect(JSON.parse(stdout)).toMatchObject({
    text: "worn",
    class: "worn",
    percentage: expect.any(Number),
    tooltip: expect.stringContaining(
      "&lt;b&gt;&amp;: the wheel is worn\nSimulated travel mouse: healthy",
    ),
  });
});

test("metrics need the token, and keep a name inside its label", async ({ demo }) => {
  await demo.call("PATCH", "/devices/1", { name: 'a"} 1 \\' });
  expect((await fetch(`${demo.url}/metrics`)).status).toBe(401);
  const headers = { Authorization: `Bearer ${demo.token}` };
  const text = await (await fetch(`${demo.url}/metrics`, { headers })).text();
  expect(text).toContain('detent_device_info{device="1",name="a\\"} 1 \\\\",kind="mouse"');
  expect(text).toContain('detent_part_state{device="1",part="wheel",state="worn"} 1\n');
  const [{ uses }] = (await demo.get("/devices/2")).health;
  expect(await demo.get("/metrics")).toContain(
    `detent_uses_total{device="2",part="wheel"} ${uses}\n`,
  );
});

test("the man page has every command and option", async ({ detent }) => {
  const manual = readFileSync(join(root, "packaging/detent.1"), "utf8").replaceAll("\\-", "-");
  const commands = (await detent.run(["--help"])).stdout.match(/(?<=^ {2})[a-z]+/gm);
  expect(commands).toContain("doctor");
  for (const command of commands) {
    expect(manual).toContain(`.TP\n\\fB${command}\\fR`);
    for (const option of (await detent.run([command, "--help"])).stdout.match(/--[a-z-]+/g))
      expect(manual).toContain(`\\fB${option}\\fR`);
  }
});
