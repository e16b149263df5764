// Opens the built page in headless Chromium, and uses it as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const target = new URL("../../target/", import.meta.url);
export const PAGE = new URL("web/index.html", target).href;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
/** The middle of the board on each, with no panel open. */
export const [X, Y] = [640, 386];
export const [PHONE_X, PHONE_Y] = [195, 405];
export const BLOCK = "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!";
export const AT_ORIGIN = "&at=0,0&zoom=20";
const CLIPBOARD = ["clipboard-read", "clipboard-write"];
export const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

/** Serves the page as a plain host would, until the server is closed. */
export async function serve() {
  const html = readFileSync(new URL(PAGE));
  const server = createServer((_, reply) => reply.writeHead(200, { "Content-Type": "text/html" }).end(html));
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return { address: `http://127.0.0.1:${server.address().port}/life/`, close: () => server.close().closeAllConnections() };
}

/** Makes a browser one of those that can only download. */
export function withoutSaveDialog() {
  window.showSaveFilePicker = undefined;
}

/** In the page: the path and length of each file in its database. */
export async function storedFiles() {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open("sparselife"));
  const contents = database.transaction("contents").objectStore("contents");
  const [paths, bytes] = await Promise.all([contents.getAllKeys(), contents.getAll()].map(result));
  database.close();
  return Object.fromEntries(paths.map((path, place) => [path, bytes[place].length]));
}

/** Waits until `observe` gives something. */
export async function eventually(what, observe) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(50)) {
    const value = await observe();
    if (value) return value;
  }
  assert.fail(`waited in vain for ${what}`);
}

export function launch(...args) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args],
  });
}

/** The desktop program's output. */
export function sparselife(args, input) {
  const program = process.env.SPARSELIFE ?? fileURLToPath(new URL("debug/sparselife", target));
  return execFileSync(program, args.map(String), { input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}

/** The position, generation, rule and cells of RLE, without its comments. */
export function cellsOf(rle) {
  return rle.split("\n").filter((line) => /^(#CXRLE|[^#])/.test(line)).join("\n");
}

/** What the desktop program makes of a pattern, as `Viewer.cells` gives it. */
export function expected(pattern, generations, ...options) {
  const source = pattern.includes("!") || pattern.includes("\n") ? "-" : pattern;
  return cellsOf(sparselife(["run", source, "-g", generations, "-o", "-", ...options], source === "-" ? pattern : undefined));
}

export function linkTo(rle, rest = "") {
  return `#pattern=${encodeURIComponent(rle)}${rest}`;
}

export class Viewer {
  /** In a browser profile of its own, unless it is given another viewer's `context`. */
  static async open(browser, ending = "", { screen = DESKTOP, context, before, address = PAGE, permissions = CLIPBOARD } = {}) {
    context ??= await browser.newContext({ ...screen, permissions });
    const viewer = Object.assign(new Viewer(), { context, page: await context.newPage(), faults: [], questions: [], requests: [] });
    viewer.page.setDefaultTimeout(PATIENCE);
    viewer.page.on("pageerror", (error) => viewer.faults.push(error.message));
    viewer.page.on("console", (line) => /panic|Error/i.test(line.text()) && viewer.faults.push(line.text()));
    viewer.page.on("dialog", (dialog) => {
      (dialog.type() === "beforeunload" ? viewer.questions : viewer.faults).push(dialog.type());
      void dialog.accept();
    });
    viewer.page.on("request", (request) => viewer.requests.push(request.url().split("#")[0]));
    // The first listener takes a moment to catch the pickers.
    viewer.page.on("filechooser", () => {});
    if (before) await viewer.page.addInitScript(before);
    await viewer.page.goto(address + ending);
    await viewer.started();
    return viewer;
  }

  async started() {
    await this.page.waitForFunction(() => !document.querySelector("#sentence").textContent.includes("is starting"));
    await this.settle();
  }

  async close() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }

  /** Input waits up to three frames for a panel. */
  async settle(frames = 8) {
    await this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, frames);
  }

  async #shows(selector, wanted) {
    const has = ([selector, source]) => new RegExp(source).test(document.querySelector(selector).textContent);
    await this.page.waitForFunction(has, [selector, wanted.source ?? `^${wanted}$`], { polling: 20 }).catch(async () => {
      const [status, messages] = await Promise.all(["#status", "#messages"].map((it) => this.page.textContent(it)));
      assert.fail(`waited for ${wanted}, with "${status}" and "${messages}" on show; faults: ${this.faults}`);
    });
    return this.page.textContent(selector);
  }

  hasStatus(wanted) {
    return this.#shows("#status", wanted);
  }

  says(wanted) {
    return this.#shows("#messages", wanted);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Opens a dialog by its key, types into its first field, and confirms. */
  async answer(key, text) {
    await this.press(key);
    await this.page.waitForFunction(() => document.activeElement.id === "typing");
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /** Each finger slides from its first point to its second. */
  async slide(...fingers) {
    const session = await this.context.newCDPSession(this.page);
    const touch = (type, part) => {
      const at = ([x, y, toX, toY], id) => ({ id, x: x + (toX - x) * part, y: y + (toY - y) * part });
      return session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : fingers.map(at) });
    };
    await touch("touchStart", 0);
    for (const part of [0.25, 0.5, 0.75, 1]) await touch("touchMove", part);
    await touch("touchEnd", 1);
    await this.settle(25);
  }

  async #copied(key) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(key);
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await this.settle(2)) {
      const text = await this.page.evaluate(() => navigator.clipboard.readText());
      if (text) return text;
    }
    assert.fail(`${key} copied nothing: ${await this.page.textContent("#messages")}`);
  }

  /** The cells on the board, through the clipboard. */
  async cells() {
    return cellsOf(await this.#copied("Control+c"));
  }

  link() {
    return this.#copied("Alt+l");
  }

  messages() {
    return this.page.textContent("#messages");
  }

  /** The centre and the zoom, as a link has them. */
  async view() {
    const values = new URLSearchParams((await this.link()).split("#")[1]);
    return { at: values.get("at").split(",").map(Number), zoom: Number(values.get("zoom")) };
  }

  async follow(fragment) {
    await this.page.evaluate((hash) => (location.hash = hash), fragment);
  }

  async pick(key, name, contents) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(key)]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  }

  /** Does something, and returns the name and bytes of the download that follows. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const bytes = Buffer.concat(await (await download.createReadStream()).toArray());
    return { name: download.suggestedFilename(), bytes };
  }

  /** Drops or pastes a file. */
  async hand(type, name, contents) {
    await this.page.evaluate(([type, name, contents]) => {
      const data = new DataTransfer();
      data.items.add(new File([contents], name));
      const event = type === "drop" ? new DragEvent(type, { dataTransfer: data }) : new ClipboardEvent(type, { clipboardData: data });
      window.dispatchEvent(event);
    }, [type, name, contents]);
  }

  /** Waits until the database has so many files whose paths match. */
  stores(wanted, count = 1) {
    const paths = async () => Object.keys(await this.page.evaluate(storedFiles)).filter((path) => wanted.test(path));
    return eventually(`${count} of ${wanted}`, async () => (await paths()).length === count);
  }

  /** Recovers the latest piece of unsaved work. */
  async recover() {
    await this.press("Alt+r");
    await this.settle(20);
    await this.press("Enter");
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Does something, and returns the longest time between two of the browser's frames meanwhile, in milliseconds. */
  async longestGap(act) {
    await this.page.evaluate(() => {
      const watch = (window.watch = { longest: 0, last: performance.now() });
      (function frame() {
        watch.longest = Math.max(watch.longest, performance.now() - watch.last);
        watch.last = performance.now();
        if (window.watch === watch) requestAnimationFrame(frame);
      })();
    });
    await act();
    await this.settle(2);
    return this.page.evaluate(() => window.watch.longest);
  }

  /** Leaves a picture in target/screenshots. */
  async photograph(name) {
    const folder = new URL("screenshots/", target);
    mkdirSync(folder, { recursive: true });
    await this.settle();
    await this.page.screenshot({ path: fileURLToPath(new URL(`${name}.png`, folder)), scale: "css" });
  }
}
