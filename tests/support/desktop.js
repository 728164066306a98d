import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, root } from "./detent.js";

export { expect };

const panelSettings = `<channel name="xfce4-panel" version="1.0">
  <property name="configver" type="int" value="2"/>
  <property name="panels" type="array"><value type="int" value="1"/>
    <property name="panel-1" type="empty">
      <property name="position" type="string" value="p=6;x=0;y=0"/>
      <property name="position-locked" type="bool" value="true"/>
      <property name="length" type="uint" value="100"/>
      <property name="size" type="uint" value="40"/>
      <property name="plugin-ids" type="array"><value type="int" value="1"/></property>
    </property>
  </property>
  <property name="plugins" type="empty">
    <property name="plugin-1" type="string" value="systray">
      <property name="icon-size" type="int" value="32"/>
    </property>
  </property>
</channel>`;

/**
 * An X server and a session bus of the test's own, which starts only the given services by itself.
 * With `isWayland`, the bus and the desktop are Debian 13's, and its compositor shows in an X window.
 */
class Desktop {
  constructor(detent, info) {
    this.detent = detent;
    this.info = info;
    this.env = { HOME: detent.home, PATH: process.env.PATH, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
  }

  async open({ services, screen }, isWayland) {
    const { home } = this.detent;
    this.isWayland = isWayland;
    this.system = isWayland
      ? execFileSync(join(root, "tests/desktop/debian13"), { encoding: "utf8" }).trim()
      : "";
    const firstLine = async (running) => {
      await expect.poll(() => running.stdout).toContain("\n");
      return running.stdout.trim();
    };
    const settings = join(home, ".config/xfce4/xfconf/xfce-perchannel-xml");
    mkdirSync(settings, { recursive: true });
    writeFileSync(join(settings, "xfce4-panel.xml"), panelSettings);
    mkdirSync(join(home, "services"));
    for (const name of services)
      this.run(
        "cp",
        `${this.system}/usr/share/dbus-1/services/${name}.service`,
        join(home, "services"),
      );
    writeFileSync(
      join(home, "bus.conf"),
      `<busconfig><type>session</type><listen>unix:dir=${home}</listen><servicedir>${home}/services</servicedir>
       <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`,
    );
    this.env.DISPLAY = `:${await firstLine(this.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", `${screen}x24`))}`;
    const address = await firstLine(
      this.startInSession("dbus-daemon", `--config-file=${home}/bus.conf`, "--print-address"),
    );
    this.env.DBUS_SESSION_BUS_ADDRESS = this.detent.env.DBUS_SESSION_BUS_ADDRESS = address;
    return this;
  }

  start(program, ...args) {
    return this.detent.spawn(args, "", program, this.env);
  }

  /** Starts a program of the desktop's own system. */
  startInSession(...words) {
    if (!this.isWayland) return this.start(...words);
    const mounts = [
      ["--ro-bind", this.system, "/"],
      ["--bind", tmpdir(), tmpdir()],
      ["--dev", "/dev", "--proc", "/proc"],
      // By this folder GNOME tells that there is a logind.
      ["--tmpfs", "/run", "--dir", "/run/systemd/seats"],
    ];
    return this.start("bwrap", ...mounts.flat(), "--die-with-parent", ...words);
  }

  run(program, ...args) {
    return execFileSync(program, args.map(String), {
      env: this.env,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 120_000,
    });
  }

  /** Calls a method on the session bus, and returns the values of its answer. */
  call(...words) {
    return JSON.parse(this.run("busctl", "--user", "--json=short", "call", ...words) || "{}").data;
  }

  async serves(name) {
    const bus = "org.freedesktop.DBus";
    await expect
      .poll(() => this.call(bus, "/org/freedesktop/DBus", bus, "NameHasOwner", "s", name), {
        timeout: 180_000,
      })
      .toEqual([true]);
  }

  pixelsOf(colour) {
    const histogram = this.run(
      "import",
      "-window",
      "root",
      "-depth",
      8,
      "-format",
      "%c",
      "histogram:info:",
    );
    return Number(histogram.match(new RegExp(`(\\d+):.*${colour}`, "i"))?.[1] ?? 0);
  }

  colourAt(x, y) {
    return this.run("import", "-window", "root", "-format", `%[hex:p{${x},${y}}]`, "info:");
  }

  /** The x and y of a pixel that has this colour. */
  placeOf(colour) {
    const pixels = this.run("sh", "-c", 'import -window root -depth 8 txt:- | grep -i "$0"', colour)
      .trim()
      .split("\n");
    return pixels[Math.floor(pixels.length / 2)].match(/\d+/g).slice(0, 2);
  }

  /** Waits until so many pixels on the screen have this colour. */
  async shows(colour, least = 100) {
    await expect.poll(() => this.pixelsOf(colour) >= least, colour).toBe(true);
  }

  async lacks(colour) {
    await expect.poll(() => this.pixelsOf(colour), colour).toBe(0);
  }

  screenshot(name) {
    this.run("import", "-window", "root", this.info.outputPath(`${name}.png`));
  }
}

/** Starts Detent with one alert that is still to be shown, and returns that alert. */
export async function startWithAlert(detent) {
  // The demo never notifies, so a copy of its database has such alerts.
  await detent.start(["--demo", "--port", "0"]);
  await detent.call("PATCH", "/devices/1", { name: "Simulated <b>mouse</b> & co" });
  const [alert, ...others] = (await detent.get("/alerts")).filter(
    ({ status }) => status === "open",
  );
  for (const { id } of others)
    await detent.call("PATCH", `/alerts/${id}`, { status: "acknowledged" });
  await detent.get("/export"); // which waits until all of that is stored
  const copy = join(detent.folder, "detent.db");
  for (const ending of ["", "-wal", "-shm"]) rmSync(copy + ending, { force: true });
  execFileSync("sqlite3", [join(detent.folder, "demo.db"), `VACUUM INTO '${copy}'`]);
  await detent.stop();
  await detent.start();
  return alert;
}

export const test = base.extend({
  session: [{ services: ["org.xfce.Xfconf"], screen: "720x400" }, { option: true }],
  isWayland: [false, { option: true }],
  desktop: async ({ detent, session, isWayland }, use, info) =>
    use(await new Desktop(detent, info).open(session, isWayland)),
});

/** Declares a test on Debian 12's desktop under X11, and the same on Debian 13's under Wayland. */
export function onBothSessions(someTest, title, body) {
  for (const isWayland of [false, true])
    someTest.describe(isWayland ? "Wayland" : "X11", () => {
      someTest.use({ isWayland });
      someTest(title, body);
    });
}
