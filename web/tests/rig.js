// Chromium, a file server and the `surefoot` command, for the tests. Everything stays on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @typedef {[number, number, number]} Vector */
/**
 * @typedef {object} Tick A line of a trace.
 * @property {number} tick
 * @property {Vector} feet
 * @property {Vector} velocity
 * @property {boolean} grounded
 * @property {string | null} on
 * @property {number | null} [seat]
 * @property {{ kind: string }[]} events
 * @property {Record<string, { on?: string | null, seat?: number | null }>} bodies
 */

/** No wait is longer, in milliseconds. */
const PATIENCE = 90_000;

/** The browser takes this name for 127.0.0.1. A page from it has only what plain http gives, as in a classroom. */
export const CLASSROOM = "classroom.test";

export const PHONE = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** @param {string} name A path that `web/check` sets. */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run these tests with web/check`);
  return value;
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((it) => path.join(it, name))).find(existsSync);
  if (!found) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM to its path");
  return found;
}

/** Starts a browser, a server that has the site under `/course/lab/`, and a folder for files. */
export async function startRig() {
  const folder = mkdtempSync(path.join(tmpdir(), "surefoot-web-"));
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer((request, response) => {
    const [, place, name] = /^\/course\/(lab|pins)\/([\w.-]*)(\?|$)/.exec(request.url ?? "") ?? [];
    const file = place && path.join(setting(place === "lab" ? "SITE" : "PINS"), name || "index.html");
    if (!file || !existsSync(file)) return void response.writeHead(404).end("There is no such file.");
    response.setHeader("Content-Type", types[path.extname(file)] ?? "application/octet-stream").end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const resolver = `--host-resolver-rules=MAP ${CLASSROOM} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server", resolver];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  /** @type {import("node:child_process").ChildProcess[]} */
  const programs = [];

  const rig = {
    site: `http://${CLASSROOM}:${port}/course/lab/`,

    /** @param {BrowserContextOptions} [options] */
    async newPage(options) {
      const page = await browser.newPage({ viewport: { width: 800, height: 500 }, ...options });
      page.setDefaultTimeout(PATIENCE);
      return page;
    },

    /**
     * @param {string} address From the site's own.
     * @param {BrowserContextOptions} [options]
     */
    async open(address, options) {
      const page = await rig.newPage(options);
      await page.goto(new URL(address, rig.site).href);
      await untilLoaded(page);
      return page;
    },

    /**
     * Returns the path of the file `name` in the rig's folder.
     * @param {string} name
     * @param {string | Buffer} [content] Is written to it.
     */
    file(name, content) {
      const file = path.join(folder, name);
      mkdirSync(path.dirname(file), { recursive: true });
      if (content !== undefined) writeFileSync(file, content);
      return file;
    },

    /** @param {string[]} words */
    run: (...words) => execFileSync(setting("SUREFOOT"), words, { cwd: folder, encoding: "utf8", timeout: PATIENCE }),

    /** @param {string[]} words */
    spawn(...words) {
      const env = { ...process.env, DISPLAY: "", WAYLAND_DISPLAY: "", SSH_CONNECTION: "none" };
      const program = spawn(setting("SUREFOOT"), words, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
      programs.push(program);
      return program;
    },

    /**
     * Starts a host that serves the site.
     * @param {string[]} words
     */
    async host(...words) {
      const program = rig.spawn("host", "--listen", "127.0.0.1:0", "--web", setting("SITE"), ...words);
      const lines = createInterface(program.stdout)[Symbol.asyncIterator]();
      /** @param {RegExp} pattern */
      const prints = async (pattern) => {
        for (let line; !(line = await lines.next()).done; ) if (pattern.test(line.value)) return line.value.trim();
        throw new Error(`the host never printed ${pattern}`);
      };
      return { program, prints, link: new URL(await prints(/http:/)) };
    },

    /** Closes every page, and stops every program. */
    async reset() {
      for (const program of programs.splice(0)) program.kill();
      await Promise.all(browser.contexts().map((context) => context.close()));
    },

    async stop() {
      await rig.reset();
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return rig;
}

/** @param {Page} page */
export async function untilLoaded(page) {
  await page.waitForFunction(() => document.body.dataset.state !== "loading");
  if ((await page.getAttribute("body", "data-state")) === "failed") throw new Error(await page.innerText("#cover"));
}

/**
 * Returns the first tick that is shown for which `holds` is true.
 * @param {Page} page
 * @param {(tick: Tick) => unknown} holds
 * @returns {Promise<Tick>}
 */
export async function until(page, holds) {
  for (const deadline = Date.now() + PATIENCE; ; await page.waitForTimeout(20)) {
    /** @type {Tick} */
    const tick = await page.evaluate("surefoot.tick()");
    // Until a host has given the player a place, a tick has no feet.
    if ("feet" in tick && holds(tick)) return tick;
    if (Date.now() > deadline) throw new Error(`never ${holds}: ${JSON.stringify(tick).slice(0, 500)}`);
  }
}

/**
 * @param {Page} page
 * @param {number} count
 */
export async function afterTicks(page, count) {
  const { tick: first } = await until(page, () => true);
  return until(page, ({ tick }) => tick >= first + count);
}

/**
 * Drops files and folders on the page, as a file manager does.
 * @param {Page} page
 * @param {string[]} files
 */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function untilLevel(page, name) {
  await page.waitForFunction((title) => document.title === title, `surefoot: ${name}`);
  await untilLoaded(page);
}

/**
 * The share of the pixels on the canvas, as the screen shows it, that are near this colour.
 * @param {Page} page
 * @param {(red: number, green: number, blue: number) => boolean} isWanted
 */
export async function shareOfPixels(page, isWanted) {
  const png = await page.locator("canvas").screenshot();
  const bytes = await page.evaluate(async (base64) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(80, 50).getContext("2d");
    context?.drawImage(picture, 0, 0, 80, 50);
    return [...(context?.getImageData(0, 0, 80, 50).data ?? [])];
  }, png.toString("base64"));
  const wanted = bytes.filter((red, at) => at % 4 === 0 && isWanted(red, bytes[at + 1] ?? 0, bytes[at + 2] ?? 0));
  return wanted.length / (bytes.length / 4);
}

/**
 * Makes the page see what it sees in a hidden tab, which a headless browser does not have: no animation frames.
 * @param {Page} page
 * @param {boolean} isHidden
 */
export function setHidden(page, isHidden) {
  return page.evaluate((hidden) => {
    if (hidden) {
      const request = requestAnimationFrame.bind(window);
      /** @type {FrameRequestCallback[]} */
      const waiting = [];
      window.requestAnimationFrame = (callback) => waiting.push(callback);
      const resume = () => waiting.forEach((window.requestAnimationFrame = request));
      addEventListener("shown", resume, { once: true });
    } else {
      dispatchEvent(new Event("shown"));
    }
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}
