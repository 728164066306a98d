import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/detent.js";

/** A real daemon that has the demo's history. */
async function withHistory(demo) {
  await demo.call("PATCH", "/settings", { paused: true });
  const history = await demo.get("/export");
  await demo.stop();
  await (await demo.start()).call("POST", "/import", history);
  return history;
}

const wheelUses = async (detent) => (await detent.get("/devices/1")).health[0].uses;

test("two copies of one data folder both count, and a backup imports like an export", async ({
  demo,
}) => {
  await withHistory(demo);
  const before = await wheelUses(demo);
  await demo.stop();
  const copy = join(demo.home, "copy");
  cpSync(demo.folder, copy, { recursive: true, preserveTimestamps: true });
  // Each is started, and its count then grows as it does in use.
  for (const [folder, notches] of [
    [demo.folder, 100],
    [copy, 30],
  ]) {
    await (await demo.start(["--port", "0", "--data-dir", folder])).stop();
    const add = `UPDATE judges SET uses = uses + ${notches} WHERE device_id = 1 AND part = 'wheel'`;
    execFileSync("sqlite3", [join(folder, "detent.db"), add]);
  }
  const { written } = await demo.json(["backup", "--data-dir", copy]);
  await demo.start();
  for (let i = 0; i < 2; i++) {
    await demo.json(["import", written]);
    expect(await wheelUses(demo)).toBe(before + 130);
  }
});

for (const [what, file] of [
  ["database", "detent.db"],
  ["whole folder", ""],
]) {
  test(`nothing is lost when the ${what} is deleted while Detent runs`, async ({ demo }) => {
    await withHistory(demo);
    const uses = await wheelUses(demo);
    const headers = { Authorization: `Bearer ${demo.token}` };
    rmSync(join(demo.folder, file), { recursive: true });
    const note = { kind: "note", text: "written afterwards" };
    expect((await demo.request("POST", "/devices/1/notes", note, headers)).status).toBe(201);
    expect(existsSync(join(demo.folder, "detent.db"))).toBe(true);
    expect((await demo.json(["status"])).recovery).toContain("was deleted");
    await demo.stop("SIGKILL");
    await demo.start();
    expect((await demo.get("/devices/1/notes"))[0].text).toBe(note.text);
    expect(await wheelUses(demo)).toBe(uses);
  });
}

test("an emptied database is reported, and a first start is not", async ({ detent }) => {
  expect((await (await detent.start()).get("/status")).recovery).toBeNull();
  await detent.stop();
  writeFileSync(join(detent.folder, "detent.db"), "");
  expect((await (await detent.start()).get("/status")).recovery).toContain("an empty file");
});

test("times with an offset are imported as the same moments", async ({ demo }) => {
  const history = await withHistory(demo);
  const shifted = JSON.stringify(history).replace(
    /"(\d{4}-[\d-]+T[\d:]+)(\.\d+)?Z"/g,
    (_, time, fraction = "") =>
      `"${new Date(Date.parse(`${time}Z`) + 19_800_000).toISOString().slice(0, 19)}${fraction}+05:30"`,
  );
  expect(shifted).toContain("+05:30");
  expect(Object.values(await demo.call("POST", "/import", shifted))).toEqual([0, 0, 0, 0, 0]);
});

test("a history of more than 64 MiB is imported by a running Detent", async ({ demo }) => {
  const history = JSON.stringify(await withHistory(demo));
  const file = join(demo.home, "large.json");
  writeFileSync(
    file,
    history.replaceAll(
      '{"span"',
      `${" ".repeat(Math.ceil(7e7 / history.match(/{"span"/g).length))}{"span"`,
    ),
  );
  expect(await demo.json(["import", file])).toMatchObject({ devices: 0 });
});

test("a body with very many keys is refused, and one without a token is small", async ({
  demo,
}) => {
  const wide = Object.fromEntries(Array.from({ length: 90_000 }, (_, i) => [i.toString(36), 1]));
  expect((await demo.request("POST", "/session", wide, {})).status).toBe(413);
  for (const [method, route] of [
    ["PATCH", "/settings"],
    ["POST", "/import"],
  ])
    expect((await demo.request(method, route, wide)).json.detail).toContain("more than 100 fields");
});

test("a token with a NUL is not used, and names lose their direction overrides", async ({
  demo,
}) => {
  const { name } = await demo.call("PATCH", "/devices/1", { name: "a\u202egpj.exe\u2066" });
  expect(name).toMatch(/^a ?gpj\.exe$/);
  await demo.stop();
  const path = join(demo.folder, "token");
  writeFileSync(path, `a\0${"b".repeat(60)}`);
  await demo.start();
  expect(readFileSync(path, "utf8")).toMatch(/^[!-~]{32,}$/);
  expect(
    (await demo.request("GET", "/devices", undefined, { Authorization: "Bearer a" })).status,
  ).toBe(401);
});

test("erasing deletes a backup in the data folder under any name, and no other", async ({
  detent,
}) => {
  await detent.start();
  const copies = [join(detent.folder, "mine.db"), `${detent.folder}-mine.db`];
  for (const copy of copies) await detent.json(["backup", copy]);
  await detent.call("DELETE", "/stored");
  expect(copies.map(existsSync)).toEqual([false, true]);
  expect((await detent.get("/stored")).copies_elsewhere).toEqual([copies[1]]);
});

test("another program's database is refused without a path of Detent's own", async ({ detent }) => {
  const file = join(detent.home, "other.db");
  execFileSync("sqlite3", [file, "CREATE TABLE t (a)"]);
  const { stderr } = await detent.run(["import", file]);
  expect(stderr).toContain("belongs to another program");
  expect(stderr).not.toContain(detent.folder);
});
