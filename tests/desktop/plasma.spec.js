// Against KDE Plasma's panel, its kded and its screen locker, under Xvfb.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onBothSessions, startWithAlert, test } from "../support/desktop.js";

const worn = "#F5852A";
const saver = ["org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver"];

test.use({ session: { services: ["org.kde.ActivityManager"], screen: "900x600" } });
test.describe.configure({ timeout: 400_000 });

test.beforeEach(async ({ desktop, detent }) => {
  const common = {
    XDG_RUNTIME_DIR: join(detent.home, "run"),
    XDG_CURRENT_DESKTOP: "KDE",
    KDE_SESSION_VERSION: desktop.isWayland ? "6" : "5",
    KDE_FULL_SESSION: "true",
    KWIN_COMPOSE: desktop.isWayland ? "O2" : "N",
    QT_QUICK_BACKEND: "software",
    DBUS_SYSTEM_BUS_ADDRESS: detent.env.DBUS_SYSTEM_BUS_ADDRESS,
  };
  mkdirSync(common.XDG_RUNTIME_DIR, { mode: 0o700 });
  Object.assign(desktop.env, common);
  writeFileSync(
    join(detent.home, ".config/plasmanotifyrc"),
    "[Notifications]\nPopupTimeout=600000\n",
  );
  if (!desktop.isWayland) return desktop.start("kwin_x11");
  desktop.startInSession(
    "kwin_wayland",
    "--x11-display",
    desktop.env.DISPLAY,
    "--width=900",
    "--height=600",
    "--socket=screen",
  );
  await desktop.serves("org.kde.KWin");
  Object.assign(desktop.env, {
    WAYLAND_DISPLAY: "screen",
    QT_QPA_PLATFORM: "wayland",
    XDG_SESSION_TYPE: "wayland",
  });
});

onBothSessions(
  test,
  "Plasma shows the icon and an alert, and doctor sees when its panel has died",
  async ({ demo, desktop }) => {
    const doctor = async () => (await demo.run(["doctor"])).stdout;
    const args = demo.daemon.child.spawnargs.slice(4);
    await demo.stop();
    await demo.start(args, []);
    desktop.startInSession(`kded${desktop.env.KDE_SESSION_VERSION}`);
    const panel = desktop.startInSession("plasmashell", "--no-respawn");
    await desktop.serves("org.freedesktop.Notifications");
    await desktop.shows(worn, 20);
    expect(await doctor()).toContain("The tray works.");

    const [x, y] = desktop.placeOf(worn).map(Number);
    /** Waits until `action` has opened something that reaches this far above the icon. */
    async function opens(height, action) {
      const colour = () => desktop.colourAt(x - 20, y - height);
      const before = colour();
      const result = await action();
      await expect.poll(colour).not.toBe(before);
      return result;
    }
    desktop.run("xdotool", "mousemove", x, y, "sleep", 0.5, "click", 1);
    await expect.poll(() => demo.opened[0]).toContain("#code=");
    await opens(250, () => desktop.run("xdotool", "click", 3));
    desktop.screenshot("menu");
    desktop.run("xdotool", "key", "Up", "Return");
    expect((await demo.daemon.ended).status).toBe(0);

    desktop.run("xdotool", "mousemove", 10, 10, "sleep", 2); // until the menu and the tooltip have faded
    const alert = await opens(130, () => startWithAlert(demo));
    desktop.screenshot("alert");
    desktop.run("xdotool", "mousemove", x - 20, y - 130, "sleep", 0.5, "click", 1);
    await expect.poll(() => demo.opened[1]).toMatch(new RegExp(`&page=alerts/${alert.id}$`));

    panel.child.kill("SIGKILL");
    await expect.poll(doctor).toContain("no panel with a tray is running");
  },
);

onBothSessions(test, "capture pauses behind Plasma's lock screen", async ({ detent, desktop }) => {
  await detent.start();
  // Under Wayland the compositor locks the screen itself.
  if (!desktop.isWayland) desktop.start("ksmserver");
  await desktop.serves(saver[0]);
  expect((await detent.get("/status")).paused).toBe(null);
  desktop.call(...saver, "Lock");
  await expect.poll(async () => (await detent.get("/status")).paused).toBe("locked");
});
