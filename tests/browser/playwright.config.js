import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { defineConfig } from "@playwright/test";

export function findOnPath(command) {
  const folders = process.env.PATH.split(path.delimiter);
  return folders.map((folder) => path.join(folder, command)).find(existsSync);
}

// An installed browser if there is one, or else Playwright's own build. The headless shell
// opens a page in a fraction of the whole browser's time.
const chromium = findOnPath("chromium-headless-shell") ?? findOnPath("chromium");
const firefox = findOnPath("firefox-esr");
const hasWebKit = findOnPath("WebKitWebDriver") && findOnPath("Xvfb");

export default defineConfig({
  testMatch: "*.spec.js",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only at its second try is listed as flaky, and should be mended.
  retries: process.env.CI ? 1 : 0,
  // More than the cores, since many tests mostly wait. Each has a server, and one port can hold only one.
  workers: process.env.PORT ? 1 : availableParallelism() + 1,
  // These only end a test that is stuck, so they leave room for a busy machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { screenshot: "only-on-failure" },
  projects: [
    {
      name: "chromium",
      use: { browserName: "chromium", launchOptions: { executablePath: chromium } },
    },
    {
      name: "firefox",
      grep: /@firefox/,
      use: {
        browserName: "firefox",
        channel: firefox && "moz-firefox",
        launchOptions: { executablePath: firefox },
      },
    },
    ...(hasWebKit ? [{ name: "webkit", testMatch: "*.webkit.js" }] : []),
  ],
});
