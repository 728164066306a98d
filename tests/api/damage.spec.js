import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";

async function withFixture(detent, spoil) {
  await (await detent.start()).stop();
  const file = join(detent.folder, "detent.db");
  copyFileSync(join(root, "tests/databases/1.db"), file);
  const bytes = readFileSync(file);
  spoil(bytes);
  writeFileSync(file, bytes);
  return bytes;
}

const spoilers = {
  "its header": (bytes) => bytes.fill(0, 0, 100),
  "a page that starting does not read": (bytes) => {
    const at = bytes.indexOf("blew the dust out");
    bytes.fill(0xa5, at - (at % 1024), at - (at % 1024) + 1024);
  },
};

for (const [what, spoil] of Object.entries(spoilers)) {
  test(`a database with damage to ${what} is set aside, and the daemon goes on`, async ({
    detent,
  }) => {
    await withFixture(detent, spoil);
    await detent.start();
    await expect(async () =>
      expect((await detent.get("/status")).recovery).toContain("damaged"),
    ).toPass();
    expect(readdirSync(detent.folder).filter((name) => /damaged-[\d-]+$/.test(name))).toHaveLength(
      1,
    );
    expect(await detent.get("/alerts")).toHaveLength(4);
    await detent.call("POST", "/devices/1/notes", { kind: "note", text: "still writable" });
    await detent.call("POST", "/import", await detent.get("/export"));
    expect(await detent.stop()).toBe(0);
  });
}

test("whichever page is damaged, what is recovered can be exported and imported", async ({
  detent,
}) => {
  const size = (await withFixture(detent, () => {})).length;
  for (let at = 1024; at < size; at += 2048) {
    rmSync(detent.folder, { recursive: true });
    await withFixture(detent, (bytes) => bytes.fill(0xa5, at, at + 1024));
    await detent.start();
    await expect(
      async () => expect((await detent.get("/status")).recovery).toContain("damaged"),
      `at ${at}`,
    ).toPass({ intervals: [50] });
    await detent.call("POST", "/import", await detent.get("/export"));
    await detent.stop();
  }
});

test("a row whose device's id was garbled does not spoil the export", async ({ detent }) => {
  await withFixture(detent, () => {});
  const file = join(detent.folder, "detent.db");
  execFileSync("sqlite3", [file, "UPDATE notes SET device_id = -7"]);
  writeFileSync(file, readFileSync(file).fill(0, 0, 100));
  await detent.start();
  expect((await detent.call("POST", "/import", await detent.get("/export"))).devices).toBe(0);
});

test("a newer format is refused untouched", async ({ detent }) => {
  const bytes = await withFixture(detent, (file) => file.writeUInt32BE(999, 60));
  expect(await detent.run(["run", "--port", "0"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Upgrade Detent"),
  });
  expect(readFileSync(join(detent.folder, "detent.db")).equals(bytes)).toBe(true);
});

/** Ten simulated years of daily counts, of which one page in the middle is zeroed. */
async function withGap(detent) {
  await withFixture(detent, () => {});
  await (await detent.start()).stop();
  const file = join(detent.folder, "detent.db");
  const leaves = execFileSync("sqlite3", [
    file,
    `WITH RECURSIVE days (day) AS (SELECT 16801 UNION ALL SELECT day + 1 FROM days LIMIT 3650)
     REPLACE INTO daily_counts SELECT id, 'wheel', day, 900, 1, 0, 0 FROM devices, days;
     SELECT pgoffset FROM dbstat WHERE name = 'daily_counts' AND pagetype = 'leaf'`,
  ]);
  const at = Number(leaves.toString().split("\n")[20]);
  writeFileSync(file, readFileSync(file).fill(0, at, at + 1024));
}

const missingPeriod = /may be missing: daily counts from 201\d-\d\d-\d\d to 201\d-\d\d-\d\d\./;

test("a stop during recovery is obeyed, and the missing period is told later", async ({
  detent,
}) => {
  await withGap(detent);
  const daemon = detent.spawn(["run", "--no-browser", "--no-tray", "--port", "0"]);
  daemon.child.stderr.on("data", (text) => {
    if (text.includes("The database is damaged")) daemon.child.kill("SIGTERM");
  });
  expect((await daemon.ended).status).toBe(0);

  await detent.start();
  await expect(async () =>
    expect((await detent.get("/status")).recovery).toMatch(missingPeriod),
  ).toPass();
  await detent.stop();
  expect((await detent.run(["doctor"])).stdout).toMatch(missingPeriod);
  expect((await (await detent.start()).get("/status")).recovery).toBeNull();
});
