// Against KDE Plasma's panel, its kded and its screen locker, under Xvfb.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, startWithAlert, test } from "../support/desktop.js";

const [worn, closeButton] = ["#F5852A", "#DA4453"];
const saver = ["org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver"];

test.use({ session: { services: ["org.kde.ActivityManager"], screen: "900x600" } });
test.describe.configure({ timeout: 400_000 });

test.beforeEach(({ desktop, detent }) => {
  const common = {
    XDG_RUNTIME_DIR: join(detent.home, "run"),
    XDG_CURRENT_DESKTOP: "KDE",
    KDE_SESSION_VERSION: "5",
    KDE_FULL_SESSION: "true",
    KWIN_COMPOSE: "N",
    QT_QUICK_BACKEND: "software",
    DBUS_SYSTEM_BUS_ADDRESS: detent.env.DBUS_SYSTEM_BUS_ADDRESS,
  };
  mkdirSync(common.XDG_RUNTIME_DIR, { mode: 0o700 });
  Object.assign(desktop.env, common);
  writeFileSync(
    join(detent.home, ".config/plasmanotifyrc"),
    "[Notifications]\nPopupTimeout=600000\n",
  );
  desktop.start("kwin_x11");
});

test("Plasma shows the icon and an alert, and doctor sees when its panel has died", async ({
  demo,
  desktop,
}) => {
  const doctor = async () => (await demo.run(["doctor"])).stdout;
  const args = demo.daemon.child.spawnargs.slice(4);
  await demo.stop();
  await demo.start(args, []);
  desktop.start("kded5");
  const panel = desktop.start("plasmashell", "--no-respawn");
  await desktop.serves("org.freedesktop.Notifications");
  await desktop.shows(worn, 20);
  expect(await doctor()).toContain("The tray works.");

  desktop.run("xdotool", "mousemove", ...desktop.placeOf(worn), "sleep", 0.5, "click", 1);
  await expect.poll(() => demo.opened[0]).toContain("#code=");
  const windows = () => desktop.run("xdotool", "search", "--onlyvisible", "--name", "");
  const before = windows();
  desktop.run("xdotool", "click", 3);
  await expect.poll(windows).not.toBe(before);
  desktop.screenshot("menu");
  desktop.run("xdotool", "key", "Up", "Return");
  expect((await demo.daemon.ended).status).toBe(0);

  const alert = await startWithAlert(demo);
  await desktop.shows(closeButton, 20);
  desktop.screenshot("alert");
  const [x, y] = desktop.placeOf(closeButton).map(Number);
  desktop.run("xdotool", "mousemove", x - 150, y + 30, "sleep", 0.5, "click", 1);
  await expect.poll(() => demo.opened[1]).toMatch(new RegExp(`&page=alerts/${alert.id}$`));

  panel.child.kill("SIGKILL");
  await expect.poll(doctor).toContain("no panel with a tray is running");
});

test("capture pauses behind Plasma's lock screen", async ({ detent, desktop }) => {
  await detent.start();
  desktop.start("ksmserver");
  await desktop.serves(saver[0]);
  expect((await detent.get("/status")).paused).toBe(null);
  desktop.call(...saver, "Lock");
  await expect.poll(async () => (await detent.get("/status")).paused).toBe("locked");
});
