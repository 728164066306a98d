// Exports, imports and erases the histories that history_bench left, in a running daemon.
import { execFile, execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { folder, program, row, start } from "./daemon.js";

function megabytes(daemon, field) {
  return (
    Number(readFileSync(`/proc/${daemon.pid}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1]) /
    1000
  );
}

async function measure(what, daemon, command) {
  await setTimeout(3000);
  const rest = megabytes(daemon, "VmRSS");
  writeFileSync(`/proc/${daemon.pid}/clear_refs`, "5"); // which resets the peak
  const began = performance.now();
  let seconds;
  const work = promisify(execFile)(program, [...command, "--data-dir", daemon.data], {
    timeout: 900_000,
  }).finally(() => {
    seconds = (performance.now() - began) / 1000;
  });
  let slowest = 0;
  while (seconds === undefined) {
    const asked = performance.now();
    await daemon.get("api/v1/status");
    slowest = Math.max(slowest, performance.now() - asked);
    await setTimeout(10);
  }
  await work;
  await setTimeout(3000);
  const [peak, after] = ["VmHWM", "VmRSS"].map((field) =>
    (megabytes(daemon, field) - rest).toFixed(1),
  );
  row(
    what,
    `${seconds.toFixed(1)} s; above rest, ${peak} MB at the peak and ${after} MB after; /status within ${slowest.toFixed(0)} ms`,
  );
}

/** Ten copies of each device, with all that lasts of its history. */
function multiply(from, to) {
  copyFileSync(join(folder, from), join(folder, to));
  const tables = ["identities", "judges", "hourly_counts", "daily_counts", "fault_counts"];
  const copies = (table, change) =>
    `CREATE TEMP TABLE t AS SELECT * FROM ${table};
     ${`UPDATE t SET ${change}; INSERT INTO ${table} SELECT * FROM t;`.repeat(9)} DROP TABLE t;`;
  const ids = "id = id + 1000000, device_id = device_id + 10";
  execFileSync("sqlite3", [
    "-bail",
    join(folder, to),
    [
      copies("devices", "id = id + 10, source = hex(randomblob(8))"),
      "INSERT OR IGNORE INTO sources SELECT id, source, 1 FROM devices;",
      ...tables.map((table) => copies(table, "device_id = device_id + 10")),
      copies("alerts", ids),
      copies("evidence", `${ids}, alert_id = alert_id + 1000000`),
    ].join(""),
  ]);
}

multiply("ten-years.db", "ten-times.db");
for (const [name, database] of [
  ["ten years", "ten-years.db"],
  ["ten times that", "ten-times.db"],
]) {
  const file = join(folder, "export.json");
  const old = await start(database);
  await measure(`Export, ${name}`, old, ["export", file]);
  const began = performance.now();
  await old.get("api/v1/stored", "DELETE");
  row(`Erasing ${name}`, `${((performance.now() - began) / 1000).toFixed(2)} s`);
  await old.stop();

  const fresh = await start();
  await measure(`Import of those ${(statSync(file).size / 1e6).toFixed(0)} MB`, fresh, [
    "import",
    file,
  ]);
  await fresh.stop();
  rmSync(file);
}
