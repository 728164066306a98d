// A shared computer: Detent runs under one account, and a second one knows its secrets.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { test as base, expect, root } from "../support/detent.js";

const [owner, other] = [60701, 60702];
const helper = join(root, "tests/support/as_account.js");
const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === "::1");

const test = base.extend({
  shared: async ({ detent }, use) => use(await detent.runAs(owner).start()),
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  listen: async ({}, use) => {
    const children = [];
    await use(async (...where) => {
      const child = spawn(process.execPath, [helper, other, "listen", ...where]);
      const listener = { heard: "" };
      child.stdout.on("data", (bytes) => {
        listener.heard += bytes;
      });
      children.push(child);
      await once(child.stdout, "data");
      return listener;
    });
    for (const child of children) child.kill();
  },
});
test.skip(process.getuid() !== 0, "only root can act under two accounts");

function request(line, token = "", body = "", headers = "Connection: close") {
  return `${line} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${token}\r\n${headers}\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
}

async function act(...words) {
  return (await promisify(execFile)(process.execPath, [helper, ...words.map(String)])).stdout;
}

/** The status of each answer. */
async function statuses(account, detent, text, ...from) {
  const answers = await act(account, "send", detent.port, text, ...from);
  return [...answers.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status));
}

test("neither the token nor a code is of use to another account", async ({ shared }) => {
  const withToken = request("GET /api/v1/devices", shared.token);
  const code = JSON.stringify(await shared.call("POST", "/sign-in-codes"));
  const withCode = request("POST /api/v1/session", "", code);
  const upgrade =
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
  for (const text of [
    withToken,
    withCode,
    request("GET /"),
    request("GET /api/v1/live", shared.token, "", upgrade),
  ])
    expect(await statuses(other, shared, text), text).toEqual([403]);
  expect(await act(other, "send", shared.port, withToken)).toContain("belongs to another account");

  // The refusal has not used the code up.
  expect(await statuses(owner, shared, withCode)).toEqual([200]);
  expect(await statuses(owner, shared, withToken)).toEqual([200]);
  expect(await statuses(0, shared, withToken)).toEqual([200]);
  expect((await shared.run(["status"])).stderr).toBe("");
});

test("the metrics token works from another account, for the metrics alone", async ({ shared }) => {
  const token = readFileSync(join(shared.folder, "metrics-token"), "utf8");
  for (const path of ["/metrics", "/api/v1/metrics"]) {
    expect(await statuses(other, shared, request(`GET ${path}`, token))).toEqual([200]);
    expect(await statuses(other, shared, request(`GET ${path}`, shared.token))).toEqual([403]);
  }
  const code = JSON.stringify(await shared.call("POST", "/sign-in-codes"));
  expect(await statuses(other, shared, request("POST /api/v1/session", token, code))).toEqual([
    403,
  ]);
  const inTurn =
    request("GET /metrics", token, "", "Connection: keep-alive") +
    request("GET /api/v1/devices", shared.token);
  expect(await statuses(other, shared, inTurn)).toEqual([200, 403]);
});

test("a socket that is closed before Detent looks does not pass for root's", async ({ shared }) => {
  const pause = request("PATCH /api/v1/settings", shared.token, '{"paused":true}');
  shared.daemon.child.kill("SIGSTOP");
  await act(other, "post", shared.port, pause);
  shared.daemon.child.kill("SIGCONT");
  expect(await statuses(owner, shared, request("GET /"))).toEqual([200]);
  expect((await shared.get("/settings")).paused).toBe(false);
});

test("a port that the owner uses on another loopback address proves nothing", async ({
  shared,
}) => {
  const own = connect(shared.port, "127.0.0.1");
  await once(own, "connect");
  const text = request("GET /api/v1/devices", shared.token);
  expect(await statuses(other, shared, text, `127.0.0.2:${own.localPort}`)).toEqual([403]);
  own.destroy();
});

test("the commands send nothing to another account that has the port", async ({
  shared,
  listen,
}) => {
  // As while the daemon mends its database: it holds the lock, but not its port.
  const { port } = shared;
  await shared.stop();
  await shared.start();
  const listener = await listen(port);
  writeFileSync(join(shared.folder, "detent.lock"), `${port}\n`);
  for (const command of [["status"], ["open"], ["quit"], ["import", "-"]]) {
    const { status, stderr } = await shared.run(command, "{}");
    expect([status, stderr]).toEqual([1, expect.stringContaining("another account answers")]);
  }
  expect(listener.heard).toBe("listening\n");
  expect(shared.opened).toEqual([]);
});

test.describe("with IPv6", () => {
  test.skip(!hasIpv6, "this computer has none");

  test("an IPv6 socket is told apart in the same way", async ({ shared }) => {
    const text = request("GET /api/v1/devices", shared.token);
    expect(await statuses(owner, shared, text, "ipv6")).toEqual([200]);
    expect(await statuses(other, shared, text, "ipv6")).toEqual([403]);
  });

  test("another account cannot be localhost on Detent's port", async ({ shared, listen }) => {
    expect((await listen(shared.port, "::1")).heard).toBe("EADDRINUSE\n");

    const { port } = shared;
    await shared.stop();
    expect((await listen(port, "::1")).heard).toBe("listening\n");
    writeFileSync(join(shared.folder, "detent.port"), `${port}\n`);
    expect((await shared.start([])).port).not.toBe(port);
  });
});
