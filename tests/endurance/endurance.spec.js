import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "../support/detent.js";

test("200 kills, during creation, import, pruning and writing, lose and double nothing", async ({
  demo,
}) => {
  test.setTimeout(900_000);
  await demo.call("PATCH", "/settings", { paused: true });
  const history = JSON.stringify(await demo.get("/export"));
  const whole = (await demo.get("/devices/1")).health[0].uses;
  await demo.stop();
  const file = join(demo.folder, "detent.db");
  const sql = (query) => execFileSync("sqlite3", [file, query], { encoding: "utf8" }).trim();
  let seed = 1;
  const random = (most) => {
    seed = (seed * 48271) % 2147483647;
    return seed % most;
  };

  const seen = { imported: 0, rolledBack: 0, results: 0 };
  let acknowledged = [];
  let importMs = 350;
  async function work(round) {
    await demo.call("POST", "/import", history);
    // The hourly counts expire, and come back with the next import.
    await demo.call("PATCH", "/settings", { keep_hourly_counts_days: round % 2 ? 1 : 400 });
    for (;;) {
      const { id } = await demo.call("POST", "/tests", { kind: "keys", variant: "free" });
      await demo.call("POST", `/tests/${id}/samples`, {
        now_ms: 2,
        samples: [{ type: "press", ms: 1, value: 30 }],
      });
      acknowledged.push((await demo.call("POST", `/tests/${id}/finish`)).id);
      seen.results++;
    }
  }

  for (let round = 0; round < 200; round++) {
    let working;
    if (round % 4 === 0) {
      for (const ending of ["", "-wal", "-shm"]) rmSync(file + ending, { force: true });
      acknowledged = [];
      demo.daemon = demo.spawn(["run", "--no-browser", "--no-tray", "--port", "0"]);
      await expect.poll(() => existsSync(file), { intervals: [1] }).toBe(true);
      await setTimeout(random(8));
    } else {
      await demo.start();
      const [began, before] = [Date.now(), seen.results];
      working = work(round).catch((error) => error);
      // One round in four outlasts the import, and so finds how long that takes on this computer.
      const outlastsImport = round % 4 === 3;
      if (outlastsImport) {
        await expect.poll(() => seen.results, { intervals: [5] }).toBeGreaterThan(before);
        importMs = Date.now() - began;
      }
      await setTimeout(random(outlastsImport ? 100 : importMs + 100));
    }
    await demo.stop("SIGKILL");
    if (working) expect((await working).message).toMatch(/fetch failed|terminated/);

    expect(sql("PRAGMA integrity_check"), `round ${round}`).toBe("ok");
    if (sql("PRAGMA user_version") === "0") continue;
    // What another source has counted is stored in `shares`.
    const totals = sql(
      `SELECT total(iif(span = 'lifetime', uses, 0)) || char(10) || total(iif(span = 'day', uses, 0)) FROM shares
       WHERE part = 'wheel' AND device_id IN (SELECT id FROM devices WHERE product LIKE 'Simulated office%')`,
    );
    expect([`${whole}.0\n${whole}.0`, "0.0\n0.0"], `round ${round}`).toContain(totals);
    if (working) seen[totals.startsWith("0") ? "rolledBack" : "imported"]++;
    expect(sql("SELECT id FROM test_results").split("\n").map(Number)).toEqual(
      expect.arrayContaining(acknowledged),
    );
  }
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(0);
});

test("idle connections are closed, those past the limit at once", async ({ demo }) => {
  const sockets = Array.from({ length: 140 }, () =>
    connect(demo.port, "127.0.0.1")
      .on("error", () => {})
      .resume(),
  );
  const stillOpen = () => sockets.filter((socket) => !socket.closed).length;
  await expect.poll(stillOpen, { timeout: 10_000 }).toBeLessThanOrEqual(128);
  expect(stillOpen()).toBeGreaterThan(100);
  expect((await demo.get("/status")).demo).toBe(true);
  await expect.poll(stillOpen, { timeout: 60_000 }).toBe(0);
});
