// Playwright drives only its own build of WebKit, so the system's WebKitGTK is driven by WebDriver.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { test as base } from "@playwright/test";
import { Builder } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { Site, readBuild } from "./site.js";

/** Runs in every page, ahead of the site: WebDriver cannot read WebKit's console. */
function recordErrors() {
  const record = (error) => sessionStorage.setItem("test-error", String(error));
  console.error = record;
  addEventListener("error", ({ message }) => record(message));
  addEventListener("unhandledrejection", ({ reason }) => record(reason));
}

function withErrorRecorder(files) {
  const page = String(files.get("index.html")).replace("<script", '<script src="record-errors.js"></script>$&');
  // The offline copy takes only the page that the release lists.
  const list = [...files.keys()].find((name) => name.endsWith("hashes.json"));
  const hash = createHash("sha256").update(page.replaceAll(/assets-[0-9a-f]{12}/g, "")).digest("hex");
  files.set(list, JSON.stringify({ ...JSON.parse(files.get(list)), "../index.html": hash }));
  return files.set("index.html", page).set("record-errors.js", `(${recordErrors})()`);
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from the pattern. */

/** Playwright's `test`, with a host and a fresh WebKit for each test. Any error in the page fails it. */
export const test = base.extend({
  display: [
    async ({}, use) => {
      // The server picks a free display, and prints its number once it is ready.
      const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1100x24"], { stdio: ["ignore", "pipe", "ignore"] });
      await once(server, "spawn");
      const [number] = await once(server.stdout, "data");
      await use(`:${Number(number)}`);
      server.kill();
    },
    { scope: "worker" },
  ],

  driverUrl: async ({ display }, use) => {
    const environment = { ...process.env, DISPLAY: display, GDK_BACKEND: "x11" };
    const service = new DriverService.Builder("WebKitWebDriver").setLoopback(true).setEnvironment(environment).build();
    await use(await service.start());
    await service.kill();
  },

  site: async ({}, use) => {
    const site = await Site.serve(withErrorRecorder(readBuild()));
    await use(site);
    await site.close();
  },

  driver: async ({ driverUrl, site }, use) => {
    const driver = await new Builder().usingServer(driverUrl).withCapabilities({ browserName: "MiniBrowser" }).build();
    try {
      await driver.manage().window().setRect({ width: 1280, height: 1000 });
      await driver.manage().setTimeouts({ implicit: 20_000 });
      await use(driver);
      const error = await driver.executeScript(() => sessionStorage.getItem("test-error"));
      base.expect(error, `an error in ${site.url}`).toBeNull();
    } finally {
      await driver.quit();
    }
  },
});
