import { execSync } from "node:child_process";

const chromium =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v chromium-browser").toString().trim();

export default {
  projects: [
    { name: "quick", testMatch: "{api,browser}/*.spec.js" },
    {
      name: "slow",
      testMatch: "{desktop,endurance,firefox,package,windows}/*.spec.js",
      outputDir: "../build/slow-results",
    },
    { name: "pictures", testMatch: "pictures/*.spec.js" },
  ],
  outputDir: "../build/test-results",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // These limits end a hang. No test measures time.
  timeout: 120_000,
  globalTimeout: 3_600_000,
  expect: { timeout: 30_000 },
  use: {
    locale: "en-US",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium, args: ["--disable-quic"] },
  },
};
