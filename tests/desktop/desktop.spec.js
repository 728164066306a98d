// Against Xfce's panel, MATE's screen locker and the notification daemon dunst, under Xvfb. The
// screenshots are left in build/slow-results.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, startWithAlert, test } from "../support/desktop.js";

const [worn, healthy, paused] = ["#F5852A", "#1C8F52", "#6A738A"];

/** By keyboard, counting the items that are not separators from the top, or from the bottom. */
async function choose(desktop, place, screenshot) {
  desktop.run("xdotool", "mousemove", 20, 20, "click", 3);
  await expect
    .poll(
      () =>
        desktop.run("xdotool", "search", "--onlyvisible", "--name", "").trim().split("\n").length,
    )
    .toBeGreaterThan(1);
  await setTimeout(1000); // GTK takes a key that follows the click too closely for part of it
  if (screenshot) desktop.screenshot(screenshot);
  desktop.run(
    "xdotool",
    "key",
    ...Array(Math.abs(place)).fill(place > 0 ? "Down" : "Up"),
    "Return",
  );
}

test("the icon appears in a panel that starts late or restarts, and its menu works", async ({
  detent,
  desktop,
}) => {
  await detent.start(["--demo", "--port", "0"], []);
  await detent.call("PATCH", "/devices/1", { name: "Simulated <b>office_mouse</b> & co" });
  expect((await detent.run(["doctor"])).stdout).toContain("such as waybar or xfce4-panel");
  const panel = desktop.start("xfce4-panel", "--disable-wm-check");
  await desktop.shows(worn);
  expect((await detent.run(["doctor"])).stdout).toContain("The tray works.");
  desktop.run("xdotool", "mousemove", 18, 18, "sleep", 0.2, "mousemove", 20, 20, "sleep", 2);
  desktop.screenshot("tooltip");

  const opens = async (page, act) => {
    const before = detent.opened.length;
    await act();
    await expect.poll(() => detent.opened[before]).toMatch(new RegExp(`/#code=\\w+${page}$`));
  };
  await opens("", () => desktop.run("xdotool", "click", 1));
  await opens("", () => choose(desktop, 1, "menu"));
  await opens("&page=help", () => choose(desktop, 2));
  await opens("&page=devices/1", () => choose(desktop, 3));
  await opens("&page=tests/wheel", () => choose(desktop, -3));

  await choose(desktop, -2);
  await desktop.shows(paused);
  expect((await detent.get("/status")).paused).toBe("by_user");
  await choose(desktop, -2, "paused");
  await desktop.shows(worn);

  desktop.run("xfce4-panel", "--quit");
  await panel.ended;
  for (const id of [1, 3, 4]) await detent.call("PATCH", `/devices/${id}`, { ignored: true });
  desktop.start("xfce4-panel", "--disable-wm-check");
  await desktop.shows(healthy);
  await choose(desktop, -1);
  expect((await detent.daemon.ended).status).toBe(0);
});

test("the menu turns start at login on and off", async ({ detent, desktop }) => {
  desktop.start("xfce4-panel", "--disable-wm-check");
  await (await detent.start(["--port", "0"], [])).call("PATCH", "/settings", { paused: true });
  await desktop.shows(paused);
  for (const starts of [true, false]) {
    await choose(desktop, -2, `login-${!starts}`);
    await expect.poll(async () => (await detent.get("/settings")).start_at_login).toBe(starts);
  }
});

test("a notification waits for its service, and its actions open and snooze", async ({
  detent,
  desktop,
}) => {
  const alert = await startWithAlert(detent);
  expect((await detent.request("POST", "/test-notification")).status).toBe(503);

  // dunst shows the actions in a menu program, and this one picks the snooze.
  desktop.run(
    "sh",
    "-c",
    `printf '[global]\\ndmenu=grep Snooze\\nwidth=480\\nheight=300\\nmouse_left_click=do_action\\nmouse_right_click=context\\ntimeout=0\\n[urgency_normal]\\ntimeout=0\\n' >"$HOME/dunstrc"`,
  );
  desktop.start("dunst", "-config", join(detent.home, "dunstrc"));
  await desktop.shows("#285577");
  desktop.screenshot("notification");
  desktop.run("xdotool", "mousemove", 500, 70, "click", 1);
  await expect.poll(() => detent.opened[0]).toMatch(new RegExp(`&page=alerts/${alert.id}$`));
  await desktop.lacks("#285577");

  await detent.stop();
  await startWithAlert(detent);
  await desktop.shows("#285577");
  desktop.run("xdotool", "click", 3);
  await expect.poll(async () => (await detent.get(`/alerts/${alert.id}`)).status).toBe("snoozed");

  await detent.call("POST", "/test-notification");
  desktop.screenshot("test");
});

test("capture pauses while the screen is locked, and not after the locker has died", async ({
  detent,
  desktop,
}) => {
  const pause = async () => (await detent.get("/status")).paused;
  await detent.start();
  const locker = desktop.start("mate-screensaver");
  await expect(() => desktop.run("mate-screensaver-command", "--activate")).toPass();
  await expect.poll(pause).toBe("locked");
  await detent.stop();
  await detent.start();
  await expect.poll(pause).toBe("locked");
  locker.child.kill("SIGKILL");
  await expect.poll(pause).toBe(null);
});

test("what the real xev prints is read right", async ({ detent, desktop }, info) => {
  const xev = desktop.start("stdbuf", "-oL", "xev", "-geometry", "300x300+0+0");
  await expect.poll(() => xev.stdout).toContain("Expose");
  desktop.run(
    "xdotool",
    "mousemove",
    150,
    150,
    ...[5, 5, 5, 5, 5, 5, 5, 4, 4, 4, 6, 7, 1, 8].flatMap((button) => ["click", button]),
  );
  await expect.poll(() => xev.stdout.match(/button 8/g)?.length).toBe(2);
  writeFileSync(info.outputPath("xvfb.xev"), xev.stdout);
  const [{ health, wheel_test }] = (await detent.json(["analyze", "-"], xev.stdout)).devices;
  expect(health.map(({ part, uses }) => `${part} ${uses}`)).toEqual([
    "wheel 10",
    "hwheel 2",
    "left 1",
    "back 1",
  ]);
  expect(wheel_test.notches_up).toBe(3);
});
