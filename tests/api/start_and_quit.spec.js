import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/detent.js";

test("quit stores everything, and returns once Detent can be started again", async ({ detent }) => {
  await detent.start();
  await detent.call("PATCH", "/settings", { sensitivity: "low" });
  const first = detent.daemon;
  expect((await detent.run(["quit"])).stdout).toBe("Detent has quit.\n");
  expect(await detent.json(["quit"])).toEqual({ was_running: false });
  expect((await first.ended).status).toBe(0);

  await detent.start();
  expect((await detent.get("/settings")).sensitivity).toBe("low");
  await detent.call("POST", "/quit");
  expect((await detent.daemon.ended).status).toBe(0);
});

test("a supervised Detent stays stopped after quit", async ({ detent }) => {
  const supervisor = detent.spawn(["start", "--no-browser", "--data-dir", detent.folder]);
  await expect.poll(() => detent.json(["quit"])).toEqual({ was_running: true });
  expect((await supervisor.ended).status).toBe(0);
});

test("quit --demo leaves the real Detent running", async ({ demo }) => {
  const simulated = demo.daemon;
  await demo.start();
  expect(await demo.json(["quit", "--demo"])).toEqual({ was_running: true });
  expect((await simulated.ended).status).toBe(0);
  expect((await demo.get("/status")).demo).toBe(false);
});

test("the demo and the real Detent that start together on a fresh folder share their tokens", async ({
  demo,
}) => {
  const common = demo.daemon.child.spawnargs.slice(1);
  const real = ["run", "--no-browser", "--no-tray", "--port", "0"];
  await demo.stop();
  for (let round = 0; round < 6; ++round) {
    rmSync(demo.folder, { recursive: true });
    const both = [demo.spawn(common), demo.spawn(real)];
    for (const daemon of both) await expect.poll(() => daemon.stdout).toContain("#code=");
    for (const daemon of both) {
      for (const name of ["token", "metrics-token"]) {
        const { status } = await fetch(`${daemon.stdout.match(/http:\S+/)[0]}metrics`, {
          headers: { Authorization: `Bearer ${readFileSync(join(demo.folder, name), "utf8")}` },
        });
        expect(status, name).toBe(200);
      }
      daemon.child.kill("SIGKILL");
      await daemon.ended;
    }
  }
});
