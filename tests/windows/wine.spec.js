// The Windows build under Wine and Xvfb. Needs `./dev package` first.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "../support/desktop.js";
import { root } from "../support/detent.js";

const built = (ending) =>
  join(
    root,
    "build/dist",
    readdirSync(join(root, "build/dist")).find((name) => name.endsWith(ending)),
  );

const test = base.extend({
  wine: async ({ desktop, detent }, use) => {
    const prefix = join(detent.home, "wine");
    Object.assign(desktop.env, {
      WINEPREFIX: prefix,
      WINEDEBUG: "-all",
      WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
    });
    // Its services would hold a pipe open for as long as they run.
    desktop.run(
      "sh",
      "-c",
      "{ mkdir $WINEPREFIX; wineserver -p; wineboot --init; } >/dev/null 2>&1",
    );
    const users = join(prefix, "drive_c/users");
    const user = readdirSync(users).find((name) => name !== "Public");
    await use({
      local: join(users, user, "AppData/Local"),
      start: (...command) => desktop.start("wine", ...command),
      run: (...command) => desktop.start("wine", ...command).ended,
      send: (...words) =>
        desktop.run("wine", join(root, "build/windows/windows_hand.exe"), ...words),
    });
    desktop.run("sh", "-c", "wineserver -k; wineserver -w");
  },
});
test.describe.configure({ timeout: 400_000 });

/** Points the API's client at the daemon in this folder, once it listens. */
async function attach(wine, detent, folder) {
  const lock = join(folder, "detent.lock");
  detent.folder = folder;
  await expect
    .poll(() => existsSync(lock) && readFileSync(lock, "utf8"), { timeout: 90_000 })
    .toMatch(/\d\n/);
  const port = readFileSync(lock, "utf8").trim();
  // This program runs under no Windows account, so it stands for another one.
  detent.url = `http://127.0.0.1:${port}`;
  expect((await detent.request("GET", "/status")).json.detail).toContain("another account");

  const forwarder = wine.start(join(root, "build/windows/windows_forwarder.exe"), port);
  await expect.poll(() => forwarder.stdout).toContain("\n");
  detent.url = `http://127.0.0.1:${forwarder.stdout.trim()}`;
}

test("the unit tests pass", async ({ wine }) => {
  const { status, stdout } = await wine.run(
    join(root, "build/windows/unit_tests.exe"),
    "--gtest_brief=1",
    "--gtest_filter=-*.Slowly*:Slowly*",
  );
  expect(status, stdout).toBe(0);
  expect(stdout).toMatch(/PASSED +\] \d{3} tests/);
});

test("installed, it hears a glitching wheel through Raw Input, and its history opens on Linux", async ({
  wine,
  desktop,
  detent,
}) => {
  expect((await wine.run(built("setup.exe"), "/S")).status).toBe(0);
  const [exe, com] = ["exe", "com"].map((ending) =>
    join(wine.local, `Programs/Detent/detent.${ending}`),
  );
  const folder = join(wine.local, "Detent");
  const starter = wine.start(exe, "start", "--no-browser");
  await attach(wine, detent, folder);
  expect((await detent.get("/settings")).start_at_login).toBe(true);
  expect((await wine.run(com, "run", "--no-browser")).stdout).toContain("already running");
  const find = async (kind) =>
    (await detent.get("/devices")).find((device) => device.kind === kind);

  // Wine gives Raw Input only while one of its windows is in front.
  wine.start("notepad");
  const notepad = desktop
    .run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Notepad")
    .trim();
  desktop.run("xdotool", "windowfocus", notepad, "mousemove", 300, 150, "click", 1);
  const turn = (button, times) => ["click", "--repeat", times, "--delay", 20, button];
  await expect
    .poll(async () => {
      desktop.run(
        "xdotool",
        ...turn(5, 5),
        ...turn(4, 1),
        ...turn(5, 5),
        "sleep",
        0.3,
        "type",
        "abc",
      );
      return (await detent.get("/alerts")).map(({ part }) => part);
    })
    .toEqual(["wheel"]);
  desktop.screenshot("alert");
  expect(await find("mouse")).toMatchObject({ capture: "live", polling_hz: null });

  // With repair on, a program gets the true ticks only. It prints a sign for each.
  const listen = (title, ...args) => {
    const program = wine.start(join(root, "build/windows/windows_listener.exe"), ...args);
    const id = desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", title).trim();
    // Below the place where Wine shows a notification.
    desktop.run("xdotool", "windowfocus", id, "mousemove", "--window", id, 50, 140);
    const heard = async (...actions) => {
      const from = program.stdout.length;
      desktop.run("xdotool", ...actions, "sleep", 1, "click", 3);
      await expect.poll(() => program.stdout.slice(from)).toContain(".");
      return program.stdout.slice(from).replace(/\..*/s, "");
    };
    return { heard, close: () => desktop.run("xdotool", "windowunmap", "--sync", id) };
  };
  const heardOf = listen("Listener").heard;
  const glitch = [...turn(5, 4), ...turn(4, 1), ...turn(5, 4)];
  await expect
    .poll(
      async () => {
        const hold = (seconds) => ["mousedown", 1, "sleep", seconds, "mouseup", 1];
        desktop.run("xdotool", ...hold(0.6), "sleep", 0.04, ...hold(0.4), "sleep", 1.1);
        return (await detent.get("/alerts")).length;
      },
      { timeout: 120_000 },
    )
    .toBe(2);
  expect((await wine.run(com, "repair", "on")).stderr).toContain("Anti-cheat");
  expect(await heardOf(...glitch)).toBe("--------");
  expect(await heardOf(...turn(5, 3), "sleep", 0.3, ...turn(4, 1))).toBe("---+");
  await expect.poll(async () => (await find("mouse")).repair.parts[0].dropped).toBe(1);
  // A click is never held, and so never injected. Its echo is dropped.
  const click = ["mousedown", 1, "sleep", 0.08, "mouseup", 1];
  const clicked = await heardOf(...click);
  const place = Number(clicked.match(/\d+/)[0]);
  expect(clicked).toBe(`(${place})`);
  expect(await heardOf(...click, "sleep", 0.12, ...click)).toBe(clicked.repeat(2));
  expect(await heardOf(...click, "mousedown", 1, "mouseup", 1)).toBe(clicked);
  // The release of a drag is held, and arrives where it was made.
  const move = ["mousemove_relative", 20, 0];
  expect(await heardOf("mousedown", 1, ...move, "sleep", 0.6, "mouseup", 1, ...move)).toBe(
    `!(${place + 20})`,
  );
  // In front of a full-screen program false ticks are dropped, and no release is held.
  const broken = ["mousedown", 1, "sleep", 0.6, "mouseup", 1, "sleep", 0.02, "click", 1];
  expect((await heardOf(...broken)).match(/\(/g)).toHaveLength(1);
  // Nor is one held for a game in a window, once that keeps the pointer.
  const windowed = listen("Windowed", "captive");
  expect((await windowed.heard(...broken)).match(/\(/g)).toHaveLength(1);
  await windowed.heard("click", 2);
  expect((await windowed.heard(...broken)).match(/\(/g)).toHaveLength(2);
  windowed.close();
  const game = listen("Game", "full");
  expect(await game.heard(...glitch)).toBe("--------");
  expect((await game.heard(...broken)).match(/\(/g)).toHaveLength(2);
  await wine.run(com, "repair", "off");
  expect(await game.heard(...glitch)).toBe("----+----");

  // A keyboard is heard only once it is opted in.
  const keyboard = await find("keyboard");
  expect(keyboard).toMatchObject({ capture: "no_access", health: [] });
  expect((await wine.run(com, "permit", keyboard.identities[0].model, "--yes")).status).toBe(0);
  await expect.poll(async () => (await find("keyboard")).capture).toBe("live");
  desktop.run("xdotool", "type", "--delay", 150, "hello");
  await expect.poll(async () => (await find("keyboard")).health[0]?.uses).toBe(5);

  // With repair on, a bounce of that key is dropped, and no other key's is.
  expect((await wine.run(com, "repair", "on", "--key", "E")).stderr).toContain("which keyboard");
  const twice = (key) => ["key", "--delay", 10, key, key, "sleep", 0.3];
  expect(await game.heard(...twice("e"), ...twice("a"), "key", "e")).toBe("EAAE");
  // The dropped press is counted, and only once.
  await expect.poll(async () => (await find("keyboard")).health[0].uses).toBe(10);
  await wine.run(com, "repair", "off");
  game.close();
  desktop.run("xdotool", "windowfocus", notepad);

  // The polling test reads in a window of its own.
  const { id } = await detent.call("POST", "/tests", { kind: "polling", variant: "mouse" });
  const window = desktop
    .run("xdotool", "search", "--sync", "--onlyvisible", "--name", "polling test")
    .trim();
  await expect
    .poll(async () => {
      desktop.run(
        "xdotool",
        "windowfocus",
        window,
        "mousemove",
        "--window",
        window,
        30,
        60,
        "click",
        1,
        "mousemove_relative",
        9,
        9,
        "mousemove_relative",
        9,
        9,
      );
      return (
        (await detent.call("POST", `/tests/${id}/samples`, { now_ms: 1, samples: [] })).readings
          .device?.reports ?? 0
      );
    })
    .toBeGreaterThan(3);
  desktop.screenshot("polling");
  await detent.call("DELETE", `/tests/${id}`);
  await expect.poll(() => desktop.run("xwininfo", "-root", "-tree")).not.toContain("polling test");

  // What Windows would send at a lock, for a click on the icon, and at a logoff.
  for (const [change, pause] of [
    [7, "locked"],
    [8, null],
  ]) {
    wine.send("DetentSession", 0x2b1, change);
    await expect.poll(async () => (await detent.get("/status")).paused).toBe(pause);
  }
  wine.send("DetentIcon", "TaskbarCreated", 0);
  await expect(() => detent.call("POST", "/test-notification")).toPass();
  wine.send("DetentIcon", 0x8001, 100 * 0x10000 + 100, 0x7b);
  desktop.run("sleep", 1);
  desktop.screenshot("menu");
  const before = (await find("mouse")).health[0].uses;
  wine.send("DetentSession", 0x16, 1);
  expect((await starter.ended).status).toBe(0);

  expect((await wine.run(join(exe, "../uninstall.exe"), "/S")).status).toBe(0);
  await expect.poll(() => existsSync(exe)).toBe(false);
  await detent.start(["--data-dir", folder, "--port", "0"]);
  expect((await find("mouse")).health[0].uses).toBe(before);
  expect(await detent.get("/alerts")).toHaveLength(2);
});

test("the portable zip needs no DLL, takes any script, and opens a database from Linux", async ({
  wine,
  desktop,
  demo,
}) => {
  const folder = join(demo.home, "Мышь 鼠");
  mkdirSync(folder);
  desktop.run("cmake", "-E", "chdir", folder, "cmake", "-E", "tar", "xf", built("windows.zip"));
  const exe = join(folder, readdirSync(folder)[0], "detent.exe");
  const needs = desktop.run(
    "sh",
    "-c",
    'x86_64-w64-mingw32-objdump -p "$0" | grep -E "^Subsystem|DLL Name"',
    exe,
  );
  expect(needs).toMatch(/Subsystem.*Windows GUI/);
  expect(needs).not.toMatch(/DLL Name: lib/);
  expect(readFileSync(exe, "latin1")).toContain(">PerMonitorV2</dpiAwareness>");

  copyFileSync(join(root, "tests/cases/worn-wheel.csv"), join(folder, "колесо.csv"));
  expect(
    JSON.parse((await wine.run(exe, "analyze", "--json", `Z:${folder}/колесо.csv`)).stdout).devices,
  ).toMatchObject([{ name: "колесо", health: [{ state: "failing" }] }]);

  const alerts = await demo.get("/alerts");
  desktop.run("sqlite3", join(demo.folder, "demo.db"), `VACUUM INTO '${folder}/detent.db'`);
  const busy = await wine.run(
    exe,
    "--data-dir",
    `Z:${folder}`,
    "--no-browser",
    "--port",
    String(demo.port),
  );
  expect([busy.status, busy.stderr]).toEqual([1, expect.stringContaining("cannot listen")]);
  wine.start(exe, "--data-dir", `Z:${folder}`, "--no-browser", "--port", "0");
  await attach(wine, demo, folder);
  expect(await demo.get("/alerts")).toEqual(alerts);
  expect((await wine.run(exe, "backup", "--data-dir", `Z:${folder}`)).stdout).toContain("Мышь 鼠");
  for (const command of ["export", "import"]) {
    const file = `Z:${folder}/歴史.json`;
    const { status, stderr } = await wine.run(
      exe,
      command,
      "--data-dir",
      `Z:${folder}`,
      ...(command === "export" ? ["--output", file] : [file]),
    );
    expect(status, stderr).toBe(0);
  }
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(["歴史.json", "detent.log"]));
  await demo.call("DELETE", "/stored");
  expect(readdirSync(folder).join()).not.toContain("backup");
  expect((await wine.run(exe, "quit", "--data-dir", `Z:${folder}`)).stdout).toContain("has quit");
});

test("with a certificate, every program in both packages is signed, and still runs", async ({
  wine,
  desktop,
  detent,
}) => {
  const at = (name) => join(detent.home, name);
  const unpack = (file, folder) => desktop.run("7z", "x", `-o${at(folder)}`, file);
  desktop.run(
    "openssl",
    ..."req -x509 -newkey rsa:2048 -noenc -subj /CN=Packager".split(" "),
    "-addext",
    "extendedKeyUsage=codeSigning",
    "-keyout",
    at("my key.pem"),
    "-out",
    at("certificate.pem"),
  );
  const isSigned = (file) =>
    spawnSync("osslsigncode", ["verify", "-CAfile", at("certificate.pem"), "-in", file]).status ===
    0;
  expect(isSigned(built("setup.exe"))).toBe(false);

  unpack(built("windows.zip"), "plain");
  const [name] = readdirSync(at("plain"));
  // As `./dev package --sign -certs certificate.pem -key "my key.pem"` sets them.
  desktop.env.DETENT_SIGN = "-certs\ncertificate.pem\n-key\nmy key.pem";
  desktop.env.DETENT_SIGN_FROM = detent.home;
  desktop.run(join(root, "packaging/windows/make-packages"), at(`plain/${name}`), at("signed"), 1);

  const setup = at(`signed/${name}-setup.exe`);
  unpack(at(`signed/${name}.zip`), "signed/zip");
  unpack(setup, "signed/setup");
  expect((await wine.run(setup, "/S")).status).toBe(0);
  const installed = join(wine.local, "Programs/Detent");
  const programs = [at("signed"), installed].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /\.(exe|com|dll)$/.test(file))
      .map((file) => join(folder, file)),
  );
  expect(programs.join()).toMatch(/nsDialogs\.dll.*Detent\/uninstall\.exe/);
  expect(programs.filter((file) => !isSigned(file))).toEqual([]);
  expect((await wine.run(join(installed, "detent.com"), "--version")).stdout).toContain("detent");
});
