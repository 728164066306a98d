import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";

const caseFile = (name) => join(root, "tests/cases", name);

test("--try prints a recording that Detent reads again, and needs no daemon", async ({
  detent,
}) => {
  const { stdout, stderr, status } = await detent.run([
    "repair",
    "--try",
    caseFile("worn-wheel.csv"),
  ]);
  expect(status).toBe(0);
  expect(stdout.match(/wheel,-/g)).toHaveLength(63);
  expect(stdout.match(/wheel,\d/g).length).toBeLessThanOrEqual(4);
  expect(stderr).toMatch(/^Scroll wheel: 17 of 84 scroll steps dropped/);

  const clicks = await detent.run(["repair", "--try", caseFile("slow-bounce.csv")]);
  const again = await detent.json(["analyze", "-"], clicks.stdout);
  expect(again.devices[0].health).toMatchObject([{ part: "left", faults: 0 }]);
});

test("a stronger repair drops more of a slow wheel's ticks, also from a pipe", async ({
  detent,
}) => {
  const recording = readFileSync(caseFile("slow-reversals.csv"));
  const dropped = async (...strength) => {
    const { stderr } = await detent.run(["repair", "--try", "-", ...strength], recording);
    return Number(stderr.match(/(\d+) of 894 scroll steps dropped/)[1]);
  };
  const normal = await dropped("--strength", "normal");
  expect(await dropped("--strength", "gentle")).toBe(0);
  expect(await dropped()).toBe(normal);
  expect(normal).toBeGreaterThanOrEqual(46);
  expect(await dropped("--strength", "strong")).toBeGreaterThan(normal);
  expect((await detent.run(["repair", "--try", "-", "--strength", "hard"])).status).toBe(2);
});

test("an analysis says when Detent would have asked, and does not call that wheel healthy", async ({
  detent,
}) => {
  const file = caseFile("short-slow-strokes.csv");
  const [wheel] = (await detent.json(["analyze", file])).devices[0].health;
  expect(wheel).toMatchObject({ question: "open", first_alert_at_use: null });
  expect(wheel.first_question_at_use).toBeLessThan(300);
  const { stdout } = await detent.run(["analyze", file]);
  expect(stdout).toContain("Does your wheel sometimes scroll the wrong way?");
  expect(stdout).not.toContain("healthy");
});

test("--try names the cause when it cannot repair a file", async ({ detent }) => {
  for (const [file, cause] of [
    [caseFile("two-devices.debug-events"), "repair is for one mouse"],
    [caseFile("off-centre-stick.evtest"), "no wheel or button events"],
    ["-", "it is empty"],
  ]) {
    const { stdout, stderr, status } = await detent.run(["repair", "--try", file]);
    expect([status, stdout, stderr]).toEqual([1, "", expect.stringContaining(cause)]);
  }
  expect((await detent.run(["repair", "on", "--try", "-"])).status).toBe(2);
});

test("the command finds the worn mouse, says what it has dropped, and turns it off", async ({
  demo,
}) => {
  expect((await demo.run(["repair"])).stdout).toBe("Repair is off for every device.\n");
  expect((await demo.run(["repair", "on", "simulated controller"])).stderr).toContain("is not one");
  expect((await demo.run(["repair", "on", "nothing"])).stderr).toContain(
    "1 (Simulated office mouse)",
  );
  expect(await demo.json(["repair", "on"])).toMatchObject([
    { id: 1, repair: { state: "working", parts: [{ part: "wheel" }, { part: "left" }] } },
  ]);
  await expect.poll(async () => (await demo.run(["repair"])).stdout).toMatch(/stopped \d+ jump/);
  for (const strength of [["--strength", "strong"], []]) {
    expect(await demo.json(["repair", "on", ...strength])).toMatchObject([
      { repair: { strength: "strong" } },
    ]);
  }
  expect(await demo.json(["repair", "off"])).toEqual([]);
});

test("a terminal is asked to keep repair on, and a script is not", async ({ demo }) => {
  const asked = await demo.spawn(
    ["-qec", `'${demo.program}' repair on`, "/dev/null"],
    "\n",
    "/usr/bin/script",
  ).ended;
  expect(asked.stdout).toContain("press Enter to keep repair on");
  expect(asked.status).toBe(0);
  const kept = { on: true, confirm_within_s: null };
  expect((await demo.get("/devices/1")).repair).toMatchObject(kept);
  await demo.run(["repair", "off"]);
  await demo.run(["repair", "on"]);
  expect((await demo.get("/devices/1")).repair).toMatchObject(kept);
});

test("idle connections do not keep repair from being turned off", async ({ demo }) => {
  await demo.run(["repair", "on"]);
  const sockets = Array.from({ length: 200 }, () =>
    connect(demo.port, "127.0.0.1").on("error", () => {}),
  );
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  // Half of them begin a request, and never end it.
  for (const socket of sockets.slice(100)) socket.write("POST /api/v1/session HTTP/1.1\r\n");
  expect(await demo.json(["repair", "off"])).toEqual([]);
  for (const socket of sockets) socket.destroy();
});

test("--try repairs the keys that chatter and those that are named", async ({ detent }) => {
  const rows = (stdout, code) => stdout.match(new RegExp(`,key_${code},1`, "g")).length;
  const chatter = await detent.run(["repair", "--try", caseFile("key-chatter.keyd")]);
  expect(chatter.stderr).toMatch(/^E: 2 of \d+ presses dropped/);
  const typed = "time_ms,type,value\n0,key_30,1\n60,key_30,0\n75,key_30,1\n130,key_30,0\n";
  const tried = (...more) => detent.run(["repair", "--try", "-", ...more], typed);
  expect(rows((await tried()).stdout, 30)).toBe(2);
  expect(rows((await tried("--key", "a", "--key", "Space")).stdout, 30)).toBe(1);
  expect((await tried("--key", "Any")).stderr).toContain('there is no key "Any"');
  expect((await tried("--part", "tail")).stderr).toContain("is none of wheel, left");
});

test("any part or key can be named, with its hold", async ({ demo }) => {
  expect(await demo.json(["repair", "on", "2", "--part", "right", "--hold", "30"])).toMatchObject([
    { repair: { state: "working", parts: [{ part: "right", click_hold_ms: 30 }] } },
  ]);
  const [, keyboard] = await demo.json(["repair", "on", "--key", "Space"]);
  expect(keyboard.repair.parts.map(({ name }) => name)).toEqual(["E", "Space"]);
  expect((await demo.get("/devices/3")).repair.state).toBe("working");
  expect(await demo.get("/devices/3/permission?role=keyboard")).toMatchObject({ needed: false });
});
