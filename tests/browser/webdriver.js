// Runs Debian's Chromium, Firefox or WebKit in a real window, and drives it by WebDriver.
//
// Chromium and WebKit have a server for that. Firefox takes the same commands over its own socket.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { eventually } from "./driver.js";

/** Each command's path on a server, and its name in Firefox. */
const COMMANDS = {
  go: ["url", "Navigate"],
  reload: ["refresh", "Refresh"],
  run: ["execute/sync", "ExecuteScript"],
  act: ["actions", "PerformActions"],
};
const KEYS = { Control: "\uE009", Alt: "\uE00A", Shift: "\uE008", Enter: "\uE007", Escape: "\uE00C" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function overHttp(port, capabilities) {
  const post = async (path, body) => {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await eventually("the driver", () => fetch(`http://127.0.0.1:${port}/status`).catch(() => false));
  const { sessionId } = await post("session", { capabilities: { alwaysMatch: { unhandledPromptBehavior: "dismiss and notify", ...capabilities } } });
  return (command, body) => post(`session/${sessionId}/${COMMANDS[command][0]}`, body);
}

/** A message is its length, a colon, and JSON. The first is a greeting. */
async function overMarionette(port) {
  const socket = await eventually("Firefox", () => {
    const attempt = connect(port, "127.0.0.1");
    return once(attempt, "connect").then(() => attempt, () => false);
  });
  let unread = Buffer.alloc(0);
  socket.on("error", () => {});
  socket.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let start; (start = unread.indexOf(":") + 1) > 0 && unread.length >= start + parseInt(unread); ) {
      const end = start + parseInt(unread);
      socket.emit("message", JSON.parse(unread.subarray(start, end)));
      unread = unread.subarray(end);
    }
  });
  await once(socket, "message");
  const send = async (name, body) => {
    const text = JSON.stringify([0, 1, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [[, , error, result]] = await once(socket, "message");
    if (error) throw new Error(`${name}: ${error.error}: ${error.message}`);
    return result?.value;
  };
  await send("NewSession", {});
  return (command, body) => send(COMMANDS[command][1], body);
}

const BROWSERS = {
  Chromium(start, port, home) {
    start("chromedriver", `--port=${port}`);
    const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", `--user-data-dir=${join(home, "profile")}`];
    if (process.getuid?.() === 0) args.push("--no-sandbox");
    return overHttp(port, { "goog:chromeOptions": { args } });
  },
  Firefox(start, port, home) {
    const preferences = { "marionette.port": port, "webgl.force-enabled": true, "browser.download.alwaysOpenPanel": false };
    writeFileSync(join(home, "user.js"), Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
    start("firefox-esr", "--marionette", "--no-remote", "--profile", home);
    return overMarionette(port);
  },
  WebKit(start, port) {
    start("WebKitWebDriver", `--port=${port}`);
    return overHttp(port, {});
  },
};

export const ENGINES = Object.keys(BROWSERS);

export class Browser {
  #processes = [];

  /** With a display and a home folder of its own. */
  async open(engine) {
    this.home = mkdtempSync(join(tmpdir(), "sparselife-"));
    const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x900x24"], { detached: true });
    this.#processes.push(display);
    const [number] = await once(display.stdout, "data");
    this.env = { PATH: process.env.PATH, HOME: this.home, DISPLAY: `:${parseInt(number)}` };
    const start = (program, ...args) => this.#processes.push(spawn(program, args, { env: this.env, stdio: "ignore", detached: true }));
    this.send = await BROWSERS[engine](start, await freePort(), this.home);
  }

  async close() {
    for (const child of this.#processes.reverse().filter((it) => it.pid && it.exitCode === null)) {
      process.kill(-child.pid, child.spawnfile === "Xvfb" ? "SIGTERM" : "SIGKILL");
      await once(child, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Calls a function in the page. It fails if the page has put up a dialog. */
  evaluate(code, ...args) {
    return this.send("run", { script: `return (${code})(...arguments)`, args });
  }

  async press(...shortcuts) {
    for (const shortcut of shortcuts) {
      const keys = shortcut.split("+").map((key) => KEYS[key] ?? key);
      const actions = [...keys.map((value) => ({ type: "keyDown", value })), ...keys.toReversed().map((value) => ({ type: "keyUp", value }))];
      await this.send("act", { actions: [{ type: "key", id: "keys", actions }] });
    }
  }

  /** Presses a button at the first place, and lets it go at the last. */
  drag(button, ...places) {
    const [first, ...rest] = places.map(([x, y]) => ({ type: "pointerMove", x, y, duration: 0 }));
    const actions = [first, { type: "pointerDown", button }, ...rest, { type: "pointerUp", button }];
    return this.send("act", { actions: [{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }] });
  }

  /** As another program gets it. */
  clipboard() {
    try {
      return execFileSync("xclip", ["-o", "-selection", "clipboard"], { env: this.env, encoding: "utf8", stdio: "pipe", timeout: 5000 });
    } catch {
      return "";
    }
  }

  /** `selection` is `clipboard`, or `primary` for the text that the middle button pastes. */
  own(selection, text) {
    execFileSync("xclip", ["-selection", selection], { env: this.env, input: text, stdio: ["pipe", "ignore", "ignore"] });
  }
}
