import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import WebSocket from "ws";
import { expect, test } from "../support/detent.js";
import { checkSchema, spec } from "../support/openapi.js";

async function statusWith(demo, path, headers) {
  const [response] = await once(get(demo.url + path, { headers }), "response");
  response.resume();
  return response.statusCode;
}

function openLive(demo, token, options) {
  const socket = new WebSocket(
    `ws://127.0.0.1:${demo.port}/api/v1/live`,
    ["detent.v1", `bearer.${token}`],
    options,
  );
  return once(socket, "open").then(() => socket);
}

test("every route but the sign-in needs the token", async ({ demo }) => {
  for (const [path, item] of Object.entries(spec.paths)) {
    for (const method of Object.keys(item).filter(
      (key) => key !== "parameters" && path !== "/session",
    )) {
      for (const headers of [{}, { Authorization: `Bearer ${"0".repeat(64)}` }]) {
        const { status } = await demo.request(
          method.toUpperCase(),
          path.replace(/{\w+}/g, "1"),
          undefined,
          headers,
        );
        expect(status, `${method} ${path}`).toBe(401);
      }
    }
  }
});

test("a rebound host name and another origin get nothing, even with the token", async ({
  demo,
}) => {
  const Authorization = `Bearer ${demo.token}`;
  for (const path of ["/", "/api/v1/devices"]) {
    expect(await statusWith(demo, path, { Authorization, Origin: demo.url })).toBe(200);
    expect(await statusWith(demo, path, { Authorization, Host: `localhost:${demo.port}` })).toBe(
      200,
    );
    for (const Host of [
      "other.example",
      `localhost.other.example:${demo.port}`,
      "127.0.0.1:1@other.example",
    ]) {
      expect(await statusWith(demo, path, { Authorization, Host }), Host).toBe(403);
    }
    for (const Origin of ["http://other.example", "null", `http://127.0.0.1:${demo.port + 1}`]) {
      expect(await statusWith(demo, path, { Authorization, Origin }), Origin).toBe(403);
    }
  }
});

test("it listens on loopback alone, and its files are private", async ({ detent }) => {
  await detent.start();
  const port = detent.port.toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    new RegExp(`\\w+(?=:${port} 0+:0+ 0A)`, "g"),
  );
  expect(listening).toEqual(["0100007F"]);
  const mode = (name) => (statSync(join(detent.folder, name)).mode & 0o777).toString(8);
  expect([".", "token", "detent.db", "detent.db-wal"].map(mode)).toEqual([
    "700",
    "600",
    "600",
    "600",
  ]);
});

test("a code gives the token once", async ({ demo }) => {
  const code = await demo.call("POST", "/sign-in-codes");
  const redeem = (body) => demo.request("POST", "/session", body, {});
  expect((await redeem({ code: "" })).status).toBe(401);
  const first = await redeem(code);
  expect(first.json).toEqual({ token: demo.token });
  expect(first.headers.get("set-cookie")).toBeNull();
  expect((await redeem(code)).status).toBe(401);
});

test("the WebSocket has the same rules, and sends what is documented", async ({ demo }) => {
  await expect(openLive(demo, "wrong")).rejects.toThrow("401");
  await expect(openLive(demo, demo.token, { origin: "http://other.example" })).rejects.toThrow(
    "403",
  );

  const socket = await openLive(demo, demo.token, { origin: demo.url });
  expect(socket.protocol).toBe("detent.v1");
  const messages = [];
  socket.on("message", (text) => messages.push(JSON.parse(text)));
  await demo.call("PATCH", "/devices/1", { muted: true });
  await expect
    .poll(() => [...new Set(messages.map(({ type }) => type))].sort())
    .toEqual(["changed", "glitch", "wheel"]);
  for (const message of messages) checkSchema("#/components/schemas/LiveMessage", message);
  expect(await demo.stop()).toBe(0);
});

test("oversized and broken requests are refused with the cause", async ({ demo }) => {
  const large = await demo.request("PATCH", "/settings", " ".repeat(1_100_000));
  expect(large.json).toMatchObject({ status: 413, detail: "The body is over 1048576 bytes." });
  expect((await demo.request("PATCH", "/settings", "[".repeat(100_000))).json.detail).toContain(
    "nested deeper",
  );

  const socket = connect(demo.port, "127.0.0.1").end("\x01 nonsense\r\n\r\n");
  expect(String(await once(socket, "data"))).toContain("This is not an HTTP request");
  expect((await demo.get("/status")).demo).toBe(true);
});

test("a request's head may be 16 KiB and no more, however it is made up and sent", async ({
  demo,
}) => {
  async function statusFor(size, { target = "/", lines = 0, piece = size }) {
    const start = `GET ${target} HTTP/1.1\r\nHost: 127.0.0.1\r\n${"A: b\r\n".repeat(lines)}Pad: `;
    const head = `${start.padEnd(size - 4, "x")}\r\n\r\n`;
    const socket = connect({ port: demo.port, host: "127.0.0.1", noDelay: true });
    const answer = once(socket, "data");
    for (let at = 0; at < size; at += piece)
      await new Promise((sent) => socket.write(head.slice(at, at + piece), sent));
    const [bytes] = await answer;
    socket.destroy();
    return Number(String(bytes).split(" ")[1]);
  }
  const shapes = [{}, { target: `/?${"q".repeat(9000)}` }, { lines: 2700, piece: 600 }];
  for (const shape of shapes) {
    expect(await statusFor(16384, shape)).toBe(200);
    expect(await statusFor(16385, shape)).toBe(431);
  }
});
