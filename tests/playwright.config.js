import { execFileSync } from "node:child_process";

const chromium = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();

export default {
  testMatch: "{api,browser}/*.spec.js",
  outputDir: "../build/test-results",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // These limits end a hang. No test measures time.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    locale: "en-US",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium, args: ["--disable-quic"] },
  },
};
