import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./detent.js";

/** Starts Detent with one healthy mouse, whose wheel has a question. `more` is SQL to run too. */
export async function startWithQuestion(detent, more = "") {
  await detent.start();
  const history = readFileSync(join(root, "tests/fuzz/seeds/archive/simulated.txt"), "utf8");
  await detent.call("POST", "/import", history);
  await detent.stop();
  execFileSync("sqlite3", [
    join(detent.folder, "detent.db"),
    `DELETE FROM alerts; DELETE FROM notes; DELETE FROM judges WHERE part != 'wheel' OR device_id != 1;
     UPDATE devices SET last_seen = ${Date.now() * 1000};
     UPDATE judges SET state = 'healthy', recent_faults = 0, detector_state = '0.3 0 0 0 3e6 5000';
     ${more}`,
  ]);
  return detent.start();
}
