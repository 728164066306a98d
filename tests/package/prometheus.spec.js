// The kit for many desks, against the real Prometheus. PROMETHEUS names another binary.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { expect, root, test } from "../support/detent.js";

const prometheus = process.env.PROMETHEUS ?? "/usr/bin/prometheus";
const kit = join(root, "packaging/prometheus");

function promtool(words, options) {
  return execFileSync("sh", ["-c", `promtool ${words} 2>&1 || true`], {
    encoding: "utf8",
    ...options,
  });
}

/** Returns its address. */
async function startPrometheus(detent, name, config, ...flags) {
  const file = join(detent.home, `${name}.yml`);
  writeFileSync(file, JSON.stringify(config));
  const running = detent.spawn(
    [`--config.file=${file}`, "--web.listen-address=127.0.0.1:0", ...flags],
    "",
    prometheus,
  );
  const listening = /Listening on.* address=(127\S+)/;
  await expect.poll(() => running.stderr).toMatch(listening);
  return `http://${running.stderr.match(listening)[1]}`;
}

test("a desk's agent feeds the server's rules and the dashboard, with states alone", async ({
  demo,
}) => {
  await demo.call("PATCH", "/devices/1", { name: 'a"b\\' });
  expect(promtool("check metrics", { input: await demo.get("/metrics") })).toBe("");
  await demo.call("PATCH", "/settings", { metrics_states_only: true });
  const server = await startPrometheus(
    demo,
    "server",
    { global: { evaluation_interval: "1s" }, rule_files: [join(kit, "rules.yml")] },
    "--web.enable-remote-write-receiver",
    `--storage.tsdb.path=${demo.home}/server`,
  );

  const desk = parse(readFileSync(join(kit, "prometheus.yml"), "utf8"));
  Object.assign(desk.scrape_configs[0], {
    scrape_interval: "1s",
    static_configs: [{ targets: [`127.0.0.1:${demo.port}`] }],
  });
  desk.remote_write[0].url = `${server}/api/v1/write`;
  symlinkSync(join(demo.folder, "metrics-token"), join(demo.home, "metrics-token"));
  const isThird = / version 3\./.test(execFileSync("sh", ["-c", `${prometheus} --version 2>&1`]));
  await startPrometheus(
    demo,
    "agent",
    desk,
    isThird ? "--agent" : "--enable-feature=agent",
    `--storage.agent.path=${demo.home}/agent`,
  );

  async function rows(query) {
    const answer = await fetch(`${server}/api/v1/query?${new URLSearchParams({ query })}`);
    const { result = [] } = answer.ok ? (await answer.json()).data : {};
    return result.map(({ metric }) => `${metric.desk}, ${metric.name}, ${metric.part}`).sort();
  }
  const worn = ["desk-12, Simulated controller, left_stick", 'desk-12, a"b\\, wheel'];
  await expect.poll(() => rows('ALERTS{alertstate="firing"}'), { timeout: 90_000 }).toEqual(worn);
  const [toReplace, early, silent] = JSON.parse(readFileSync(join(kit, "grafana.json"))).panels.map(
    ({ targets }) => targets[0].expr,
  );
  expect(await rows(toReplace)).toEqual(worn);
  expect(await rows(early)).toEqual([
    "desk-12, Simulated keyboard, keys",
    'desk-12, a"b\\, connection',
    'desk-12, a"b\\, left',
  ]);
  expect(silent).toBe(parse(readFileSync(join(kit, "rules.yml"), "utf8")).groups[0].rules[2].expr);
});

function expectRulesToPass(detent, test) {
  cpSync(kit, detent.home, { recursive: true });
  writeFileSync(
    join(detent.home, "test.yml"),
    JSON.stringify({ rule_files: ["rules.yml"], evaluation_interval: "1h", tests: [test] }),
  );
  expect(promtool("test rules test.yml", { cwd: detent.home })).toContain("SUCCESS");
}

test("a worn part's alert lasts while its desk sleeps, and ends when the part is mended", ({
  detent,
}) => {
  const device = 'desk="a",instance="i",device="1"';
  const input_series = [
    { series: `detent_part_state{${device},part="wheel",state="worn"}`, values: "1 1 _ _ 1 0" },
    { series: `detent_device_info{${device},name="Mouse"}`, values: "1 1" },
    { series: `detent_device_info{${device},name="Renamed"}`, values: "_ _ _ _ 1 1" },
  ];
  const firing = (name) => ({
    exp_labels: { desk: "a", instance: "i", device: "1", part: "wheel", state: "worn", name },
    exp_annotations: { summary: `${name} at a: wheel is worn` },
  });
  const alert_rule_test = [
    ["3d", [firing("Mouse")]],
    ["4d", [firing("Renamed")]],
    ["5d", []],
  ].map(([eval_time, exp_alerts]) => ({ eval_time, alertname: "InputDeviceWorn", exp_alerts }));
  expectRulesToPass(detent, { interval: "1d", input_series, alert_rule_test });
});

test("a desk is silent after five days, but not after a long weekend", ({ detent }) => {
  const input_series = [
    { series: 'detent_build_info{desk="gone"}', values: "1 1" },
    { series: 'detent_build_info{desk="back"}', values: "1 1 _ _ _ _ 1 1" },
  ];
  const summary = "Detent at gone has sent nothing for five days";
  const alert_rule_test = [
    { eval_time: "5d", alertname: "DetentDeskSilent", exp_alerts: [] },
    {
      eval_time: "7d",
      alertname: "DetentDeskSilent",
      exp_alerts: [{ exp_labels: { desk: "gone" }, exp_annotations: { summary } }],
    },
  ];
  expectRulesToPass(detent, { interval: "1d", input_series, alert_rule_test });
});
