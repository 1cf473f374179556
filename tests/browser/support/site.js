import { once } from "node:events";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

/** Not the top of the host, so that any absolute address in the build fails the tests. */
const FOLDER = "/some/folder/";

const PACKET_BYTES = 4096;

const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** The files of dist/, or of $SITE, by relative path. */
export function readBuild() {
  const root = process.env.SITE ?? fileURLToPath(new URL("../../../dist", import.meta.url));
  const names = readdirSync(root, { recursive: true });
  const files = names.filter((name) => statSync(path.join(root, name)).isFile());
  return new Map(files.map((name) => [name, readFileSync(path.join(root, name))]));
}

/** A static host on loopback, whose files a test may change and whose network it may slow or cut. */
export class Site {
  /** @type {Map<string, Buffer | string>} */
  files;
  /** @type {"up" | "down" | "stalled" | "overloaded"} */
  network = "up";
  /** Files that stop halfway, and leave their connections open. */
  stalledFiles = [];
  /** The speed of the one line that all downloads share. */
  bytesPerSecond = Infinity;
  /** Whether it sends every file gzipped, as a good host does. */
  compresses = false;
  contentTypes = { ...CONTENT_TYPES };
  /** The name of each file asked for, and when. */
  requested = [];
  #lineIsFree = Promise.resolve();
  #server = createServer((request, response) => this.#respond(request, response));

  static async serve(files) {
    const site = new Site();
    site.files = files;
    await once(site.#server.listen(Number(process.env.PORT ?? 0), "127.0.0.1"), "listening");
    return site;
  }

  get url() {
    return `http://127.0.0.1:${this.#server.address().port}${FOLDER}`;
  }

  /** The full name of the file that is called `name` in its hashed folder. */
  find(name) {
    return [...this.files.keys()].find((file) => path.basename(file) === name);
  }

  async close() {
    this.#server.close().closeAllConnections();
    await once(this.#server, "close");
  }

  #respond(request, response) {
    if (this.network === "stalled") return;
    if (this.network === "down") {
      response.destroy();
      return;
    }
    if (this.network === "overloaded") {
      response.writeHead(429).end();
      return;
    }
    const { pathname } = new URL(request.url, this.url);
    const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : pathname;
    this.requested.push({ name, at: Date.now() });
    if (!this.files.has(name)) {
      response.writeHead(404).end();
      return;
    }
    // Uncached, so that whatever works offline is the service worker's doing.
    response.setHeader("cache-control", "no-store");
    // As on GitHub Pages. A sandboxed frame needs it.
    response.setHeader("access-control-allow-origin", "*");
    if (this.compresses) response.setHeader("content-encoding", "gzip");
    response.writeHead(200, { "content-type": this.contentTypes[path.extname(name)] });

    const body = (this.compresses ? gzipSync : Buffer.from)(this.files.get(name));
    if (this.stalledFiles.includes(name)) response.write(body.subarray(0, body.length / 2));
    else if (this.bytesPerSecond === Infinity) response.end(body);
    else this.#trickle(body, response);
  }

  async #trickle(body, response) {
    for (let sent = 0; sent < body.length && !response.destroyed; sent += PACKET_BYTES) {
      const packet = body.subarray(sent, sent + PACKET_BYTES);
      this.#lineIsFree = this.#lineIsFree.then(() => sleep((1000 * packet.length) / this.bytesPerSecond));
      await this.#lineIsFree;
      response.write(packet);
    }
    response.end();
  }
}
