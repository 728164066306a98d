// Against GNOME Shell under Xvfb, with a simulated logind and GDM. The shell's own objects say what
// is on the screen.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, onBothSessions } from "../support/desktop.js";
import { startWithQuestion } from "../support/question.js";

const extension = "ubuntu-appindicators@ubuntu.com";
const shell = ["org.gnome.Shell", "/org/gnome/Shell"];
const saver = ["org.gnome.ScreenSaver", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver"];
const indicator =
  "Object.entries(Main.panel.statusArea).find(([id]) => /^appindicator/.test(id))?.[1]";

/** The shell has a lock screen only where it finds these two on the system bus. */
async function simulateSystem(desktop) {
  const { home } = desktop.detent;
  const bus = desktop.start("dbus-daemon", `--config-file=${home}/bus.conf`, "--print-address");
  await expect.poll(() => bus.stdout).toContain("\n");
  desktop.env.DBUS_SYSTEM_BUS_ADDRESS = bus.stdout.trim();
  const mock = (...words) =>
    desktop.start("/usr/bin/python3", "-m", "dbusmock", "--system", ...words);
  const call = (...words) =>
    expect(() => desktop.run("busctl", "--system", "call", ...words)).toPass();
  const gdm = ["org.gnome.DisplayManager", "/org/gnome/DisplayManager/Manager"];
  mock("--template", "logind");
  mock(...gdm, "org.gnome.DisplayManager.Manager");
  await call(
    ...gdm,
    "org.freedesktop.DBus.Mock",
    "AddProperty",
    "ssv",
    "org.gnome.DisplayManager.Manager",
    "Version",
    "s",
    "43.0",
  );
  await call(
    "org.freedesktop.login1",
    "/org/freedesktop/login1",
    "org.freedesktop.DBus.Mock",
    "AddSession",
    "ssusb",
    "c1",
    "seat0",
    process.getuid(),
    "user",
    true,
  );
}

const test = base.extend({
  gnome: async ({ desktop, detent }, use) => {
    await simulateSystem(desktop);
    mkdirSync(join(detent.home, "run"), { mode: 0o700 });
    Object.assign(desktop.env, {
      XDG_RUNTIME_DIR: join(detent.home, "run"),
      XDG_SESSION_ID: "c1",
      XDG_SESSION_TYPE: desktop.isWayland ? "wayland" : "x11",
      MUTTER_DEBUG_DUMMY_MODE_SPECS: "900x600",
      GSETTINGS_BACKEND: "keyfile",
    });
    desktop.run(
      "gsettings",
      "set",
      "org.gnome.shell",
      "welcome-dialog-last-shown-version",
      "'999'",
    );
    desktop.run("gsettings", "set", "org.gnome.desktop.interface", "enable-animations", false);
    const running = desktop.startInSession(
      "gnome-shell",
      "--unsafe-mode",
      ...(desktop.isWayland ? ["--wayland", "--nested", "--no-x11"] : ["--x11"]),
    );
    const evaluate = (code) => {
      const [isDone, result] = desktop.call(...shell, shell[0], "Eval", "s", code);
      if (!isDone) throw new Error(result);
      return result ? JSON.parse(result) : undefined;
    };
    await desktop.serves("org.freedesktop.Notifications");
    await expect(() => expect(evaluate("Main.layoutManager._startingUp")).toBe(false)).toPass();
    evaluate("Main.overview.hide()");
    // Its own warnings, of root and of the unsafe mode, would stay in front until somebody types.
    evaluate("Main.messageTray.getSources().forEach((source) => source.destroy())");
    await use({
      running,
      evaluate,
      banner: () => evaluate("Main.messageTray._notification?.title"),
      rows: () =>
        evaluate(`${indicator}?.menu._getMenuItems().map((row) => row.label.text).filter(Boolean)`),
      /** Clicks in the middle of one of the shell's objects. */
      click(actor) {
        const [x, y] = evaluate(
          `(({ origin, size }) => [origin.x + size.width / 2, origin.y + size.height / 2])(${actor}.get_transformed_extents())`,
        );
        desktop.run("xdotool", "mousemove", Math.round(x), Math.round(y), "sleep", 0.5, "click", 1);
      },
    });
  },
});
test.use({
  session: {
    services: ["org.gnome.ScreenSaver", "org.gnome.Shell.Notifications"],
    screen: "900x600",
  },
});
test.describe.configure({ timeout: 400_000 });

onBothSessions(
  test,
  "stock GNOME says that it has no tray, and shows a question as a banner",
  async ({ detent, desktop, gnome }) => {
    await detent.start(["--port", "0"], []);
    expect((await detent.run(["doctor"])).stdout).toContain(`gnome-extensions enable ${extension}`);
    await expect.poll(gnome.banner, { timeout: 90_000 }).toContain("has no tray icon");
    desktop.screenshot("no-tray");
    gnome.click("Main.messageTray._banner");
    await expect.poll(() => detent.opened[0]).toMatch(/&page=settings$/);
    expect((await detent.run(["quit"])).status).toBe(0);

    await startWithQuestion(detent);
    await expect.poll(gnome.banner).toBe("Does your wheel sometimes scroll the wrong way?");
    desktop.screenshot("question");
  },
);

onBothSessions(
  test,
  "with the extension, the menu keeps its order and works, and a lock is noticed",
  async ({ demo, desktop, gnome }) => {
    const doctor = async () => (await demo.run(["doctor"])).stdout;
    const args = demo.daemon.child.spawnargs.slice(4);
    await demo.stop();
    await demo.start(args, []);
    desktop.call(...shell, "org.gnome.Shell.Extensions", "EnableExtension", "s", extension);
    await expect.poll(gnome.rows).toContain("Turn repair on for Simulated office mouse");
    expect(await doctor()).toContain("The tray works.");

    await demo.call("PATCH", "/devices/1/repair", { on: true });
    // GNOME 48 renews a menu only while it is open.
    gnome.click(indicator);
    await expect.poll(() => gnome.evaluate(`${indicator}.menu.isOpen`)).toBe(true);
    await expect
      .poll(async () => gnome.rows().filter((row) => /repair/i.test(row)))
      .toEqual([
        expect.stringMatching(/^Simulated office mouse: /),
        "Turn repair on for Simulated keyboard",
        "Pause repair for an hour",
      ]);
    // GNOME 48 reads this only once the icon has changed.
    await expect
      .poll(() => gnome.evaluate(`${indicator}.accessible_name`))
      .toMatch(/^Detent: Simulated/);
    desktop.screenshot("menu");
    gnome.click(
      `${indicator}.menu._getMenuItems().find((row) => /^Pause repair/.test(row.label.text))`,
    );
    await expect.poll(async () => (await demo.get("/devices/1")).repair.paused).toBe(true);
    expect(gnome.running.stderr).not.toMatch(/AccessibleDesc/);

    await demo.start();
    desktop.call(...saver, "Lock");
    await expect.poll(async () => (await demo.get("/status")).paused).toBe("locked");
    await expect.poll(doctor).toContain("GNOME hides its tray while the screen is locked.");
    gnome.evaluate("Main.screenShield.deactivate(false)");
    await expect.poll(async () => (await demo.get("/status")).paused).toBe(null);
    await expect.poll(gnome.rows).toContain("Quit");
  },
);
