// Needs `./dev package` first.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, root, test } from "../support/detent.js";

function built(ending) {
  const folder = join(root, "build/dist");
  return join(
    folder,
    readdirSync(folder).find((name) => ending.test(name)),
  );
}

function shell(script, cwd, input) {
  const { status, stdout } = spawnSync("bash", ["-ec", `exec 2>&1; ${script}`], {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  if (status !== 0) throw new Error(`${script}\n${stdout.slice(-4000)}`);
  return stdout;
}

test("lintian passes the .deb", () => {
  expect(
    shell(`lintian --allow-root --fail-on error,warning '${built(/\.deb$/)}' || echo failed`),
  ).toBe("");
});

test("the checksums cover every package", () => {
  const folder = join(root, "build/dist");
  expect(shell("sha256sum --check SHA256SUMS", folder).match(/: OK$/gm)).toHaveLength(
    readdirSync(folder).length - 1,
  );
});

test("rpm's own tools check, install, verify and remove the .rpm", async ({ detent }) => {
  const file = built(/\.rpm$/);
  const prefix = join(detent.home, "root");
  const rpm = (words) => shell(`rpm --root '${prefix}' ${words}`);
  expect(shell(`rpm --checksig '${file}'`)).toContain("digests OK");
  expect(shell(`rpm -qp --queryformat '%{license} %{vendor}' '${file}'`)).toBe(
    "MIT The Detent authors",
  );
  const needs = shell(`rpm -qp --requires '${file}'`);
  expect(needs).toContain("libsqlite3.so.0");
  expect(needs).not.toMatch(/fmt|spdlog|stdc/);
  expect(shell(`rpm -qp --scripts '${file}'`)).toContain("permit --undo");
  // An empty root has no shell for the scripts, and none of the libraries.
  rpm(`--install --nodeps --noscripts '${file}'`);
  expect(rpm("--verify --nodeps --nouser --nogroup detent")).toBe("");
  detent.program = join(prefix, "usr/bin/detent");
  expect((await (await detent.start()).get("/status")).version).toBe(
    rpm("-q --queryformat '%{version}' detent"),
  );
  rpm("--erase --noscripts detent");
  expect(existsSync(detent.program)).toBe(false);
});

test("the tarball's files are valid, its completions complete, and it offers start at login", async ({
  detent,
}) => {
  const prefix = join(detent.home, "a $pace");
  shell(
    `mkdir '${prefix}' && tar -xf '${built(/linux.*\.tar\.gz$/)}' --strip-components=1 -C '${prefix}'`,
  );
  const inside = (script) => shell(`PATH=$PWD/bin:$PATH; ${script}`, prefix);
  expect(inside("desktop-file-validate share/applications/*.desktop")).toBe("");
  expect(inside("appstreamcli validate --no-net share/metainfo/*.xml || true")).not.toMatch(
    /^E:|^W: (?!.*url-homepage)/m,
  );
  const version = inside("bin/detent --version").trim().split(" ")[1];
  expect(inside("cat share/metainfo/*.xml")).toContain(`<release version="${version}"`);
  expect(inside("man --warnings -l share/man/man1/detent.1.gz >/dev/null")).toBe("");
  expect(inside("ls share/doc/detent/licenses")).toMatch(/libfmt.*libspdlog.*preact/s);
  expect(inside("cat share/doc/detent/copyright")).toContain(
    readFileSync(join(root, "LICENSE"), "utf8"),
  );
  expect(
    inside("readelf -d bin/detent")
      .match(/(?<=library: \[)lib[\w+-]+/g)
      .sort(),
  ).toEqual(["libc", "libhidapi-hidraw", "libm", "libsqlite3", "libsystemd", "libudev"]);

  const bash = (line) =>
    inside(
      `source share/bash-completion/completions/detent; COMP_WORDS=(${line}); COMP_CWORD=${line.split(" ").length - 1}; _detent; echo "\${COMPREPLY[@]}"`,
    );
  const fish = (line) => inside(`fish -c 'source share/fish/*/detent.fish; complete -C "${line}"'`);
  const zsh = (line) =>
    inside(`zsh -fc 'zmodload zsh/zpty; zpty z zsh -fi
      zpty -w z "fpath=(share/zsh/vendor-completions \\$fpath); autoload compinit; compinit -uD"
      zpty -w z "${line}\t --version; echo \\$((6 * 7))done"; zpty -r z seen "*42done*"; echo $seen'`);
  for (const complete of [bash, fish, zsh]) {
    expect(complete("detent doc")).toContain("doctor");
    expect(complete("detent poll --sec")).toContain("--seconds");
  }

  detent.program = join(prefix, "bin/detent");
  expect((await (await detent.start()).get("/settings")).start_at_login).toBe(true);
  expect(shell("desktop-file-validate .config/autostart/*.desktop", detent.home)).toBe("");
});

test.describe("plain cmake", () => {
  test.describe.configure({ mode: "serial", timeout: 1_800_000 });

  // With ccache, the second build takes the first one's objects.
  const cached = "export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 CMAKE_CXX_COMPILER_LAUNCHER=ccache";

  async function expectInstalled(detent) {
    shell("rm -rf detent* build", detent.home);
    detent.program = join(detent.home, "prefix/usr/bin/detent");
    await detent.start();
    expect(await (await fetch(`${detent.url}/other_pages.js`)).text()).toContain("Save the result");
    expect(existsSync(join(detent.home, "prefix/usr/lib/systemd/user/detent.service"))).toBe(true);
  }

  // These are makepkg's steps, which Debian does not have.
  test("builds the source package by its PKGBUILD, without npm or a network", async ({
    detent,
  }) => {
    cpSync(join(root, "build/dist"), detent.home, { recursive: true });
    writeFileSync(join(detent.home, "bin/npm"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    const script = `${cached}; PATH=$PWD/bin:$PATH; pkgdir=$PWD/prefix; source PKGBUILD; source $install
      echo "$sha256sums  $source" | sha256sum --check; tar -xf $source; build; package`;
    shell(`unshare --map-root-user --net bash -ec '${script}'`, detent.home);
    await expectInstalled(detent);
  });

  test("builds a clone from a git URL, with the project's address in all that names it", async ({
    detent,
  }) => {
    const folder = built(/source/).match(/(detent-[\d.]+)-source/)[1];
    const address = "https://example.org/detent";
    const inHome = (script) => shell(script, detent.home);
    inHome(`${cached}; git clone -q 'file://${root}' ${folder}
      cmake -S ${folder} -B build -DDETENT_HOMEPAGE=${address}; cmake --build build -j2
      cmake --install build --prefix $PWD/prefix/usr; cpack --config build/CPackConfig.cmake -G 'DEB;RPM'`);
    for (const script of [
      "dpkg-deb --field build/dist/*.deb Homepage",
      "rpm -qp --queryformat '%{url}' build/dist/*.rpm",
      "grep ^url= build/packaging/arch/PKGBUILD",
      "cat prefix/usr/share/metainfo/*",
      "man --warnings -l prefix/usr/share/man/man1/detent.1.gz",
    ])
      expect(inHome(script), script).toContain(address);
    inHome("appstreamcli validate --no-net prefix/usr/share/metainfo/*");
    const pictures = inHome("cat prefix/usr/share/metainfo/*").match(/(?<=\/raw\/HEAD\/)[^<]+/g);
    expect(pictures.map((path) => existsSync(join(root, path)))).toEqual([true, true, true]);
    await expectInstalled(detent);
    expect((await detent.get("/status")).homepage).toBe(address);
  });
});
