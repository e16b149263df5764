// Starts the program, gives it frames, and answers its requests.

import { board, element, fitCanvas, pixelsPerPoint, say } from "./canvas.js";
import { clipboardRequests } from "./clipboard.js";
import { errandRequests } from "./errands.js";
import { fileRequests } from "./files.js";
import { bindKeys, followAddress, hasLink, takeText } from "./input.js";
import { fromBase64, gunzip } from "./leftovers.js";
import { messageOf, inbox, report } from "./inbox.js";
import { showPicker } from "./pickers.js";
import { expectHoldUp } from "./stall.js";
import { noteUnsettled, refresh } from "./storage.js";
import { canSuspend, enter, hasWork, pause, sliceRequests } from "./slices.js";
import { announce, entropy, isOpen, ownWindow } from "./windows.js";

const MIB = 2 ** 20;
/** The program can address twice this, and its tables grow by copying. */
const MOST_MEMORY = 1024 * MIB;
/** Unless the user is busy, work gets this many times as long as a frame costs... */
const WORK_PER_FRAME = 8;
/** ...but a frame and the work after it take no more than this many milliseconds. */
const LONGEST_ROUND = 150;
/** The browser's next frame comes within this many milliseconds, unless it is still drawing ours. */
const USUAL_WAIT = 25;
/** A pan or zoom glides on for a moment. */
const ATTENTION_AFTER_POINTER = 120;
/** A click on a menu takes the program up to this many frames. */
const FRAMES_OF_A_CLICK = 4;

const settings = new URLSearchParams(location.search);
let isRunning = false;
let isFrameWanted = false;
/** When the last frame ended, what it cost the program, and what it cost with the browser's drawing. */
let last = { ended: 0, own: 0, cost: 0, isCounted: true };
let attentiveUntil = 0;
let hasInputWaiting = false;
/** Whether the program's textures and shaders are those of the browser's present graphics. */
let hasGraphics = true;
/** @type {number | undefined} */
let lastPicker;

/** A phone ends a page that takes too much, with no warning. */
function memoryLimit() {
  const isPhone = matchMedia("(pointer: coarse)").matches;
  const usual = Math.min((navigator.deviceMemory ?? 8) * 256, isPhone ? 384 : 1024);
  const wanted = Number(settings.get("memory"));
  return Math.min(Math.floor((wanted >= 1 ? wanted : usual) * MIB), MOST_MEMORY);
}

/** @param {Outside} outside */
function show({ title, status, is_moving, messages, takes_text, has_input_waiting, picker }) {
  hasInputWaiting = has_input_waiting;
  document.title = title;
  // A screen reader waits until it is no longer busy.
  Object.assign(element("status", HTMLElement), { textContent: status, ariaBusy: `${is_moving}` });
  const log = element("messages", HTMLElement);
  if (log.textContent !== messages.join("")) {
    const paragraphs = messages.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    log.replaceChildren(...paragraphs);
  }
  takeText(takes_text);
  if (picker && picker[0] !== lastPicker) showPicker(picker[1]);
  lastPicker = picker?.[0];
}

/** @type {Requests} */
const requests = {
  ...fileRequests,
  ...clipboardRequests,
  ...errandRequests,
  ...sliceRequests,
  arguments: () => ({ has_link: hasLink(), engine: settings.get("engine") }),
  keys: bindKeys,
  inbox: () => ({
    pixels_per_point: pixelsPerPoint(),
    can_draw: hasGraphics && !gl.isContextLost(),
    input: inbox.input.splice(0),
    happenings: inbox.happenings.splice(0),
  }),
  show: (json) => show(JSON.parse(json)),
  address(fragment) {
    history.replaceState(null, "", fragment);
    // The query holds this device's options, and a path on a disk is nobody else's business.
    return location.protocol.startsWith("http") ? location.origin + location.pathname : null;
  },
  window: () => ownWindow,
  "is open": isOpen,
  date: () => Date.now(),
  memory: memoryLimit,
  entropy,
};

/** The program's imports from the module `page`. */
function pageImports() {
  /** @type {(start: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (start, length) => new Uint8Array(wasm_memory.buffer, start, length);
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  return {
    pause,
    milliseconds: () => performance.now(),
    /** @param {number[]} slices The start and length of the name, the text and the body. */
    request(...slices) {
      const [name, text, body] = [0, 2, 4].map((place) => bytesAt(slices[place], slices[place + 1]));
      try {
        const answer = requests[decoder.decode(name)](decoder.decode(text), body);
        reply = answer instanceof Uint8Array ? answer : encoder.encode(JSON.stringify(answer ?? null));
        return reply.length;
      } catch (error) {
        reply = encoder.encode(messageOf(error));
        return ~reply.length;
      }
    },
    copy_reply: (/** @type {number} */ to) => bytesAt(to, reply.length).set(reply),
  };
}

/** @param {unknown} input */
function isOfPointer(input) {
  return !Object.hasOwn(Object(input), "Key");
}

function wantFrame() {
  if (!isRunning || isFrameWanted) return;
  isFrameWanted = true;
  // A hidden page gets no frames, but its search should go on.
  if (document.hidden) setTimeout(frame, 250);
  else requestAnimationFrame(frame);
}

function frame() {
  isFrameWanted = false;
  const began = performance.now();
  if (!last.isCounted) {
    last = { ...last, cost: Math.max(last.cost, began - last.ended - USUAL_WAIT), isCounted: true };
  }
  if (inbox.input.length > 0) attentiveUntil = began + (inbox.input.some(isOfPointer) ? ATTENTION_AFTER_POINTER : 0);
  const isDue = began >= last.ended + Math.min(last.cost * WORK_PER_FRAME, LONGEST_ROUND - last.own);
  if (!isRunning || (hasWork() && !isDue && began > attentiveUntil)) return wantFrame();
  draw();
}

function hurry() {
  for (let count = 0; isRunning && count < FRAMES_OF_A_CLICK && (inbox.input.length > 0 || hasInputWaiting); count++) draw();
}

function draw() {
  const began = performance.now();
  try {
    if (fitCanvas()) enter((program) => program.resize(board.width, board.height));
    enter((program) => program.frame());
  } catch (error) {
    stop(`A fault has stopped sparselife (${messageOf(error)}). Reload the page to recover your work.`);
  }
  if (!canSuspend) expectHoldUp(hasWork());
  const ended = performance.now();
  last = { ended, own: ended - began, cost: ended - began, isCounted: false };
}

/** @param {string} sentence */
function stop(sentence) {
  isRunning = false;
  say(sentence);
}

/** Returns whether there is work that could not be written. */
function writeAtOnce() {
  hurry();
  wantFrame();
  const isAtRisk = isRunning && enter((program) => program.write_at_once()) !== 0;
  return !noteUnsettled() || isAtRisk;
}

function watchThePage() {
  new ResizeObserver(wantFrame).observe(board);
  for (const name of ["resize", "scroll"]) window.visualViewport?.addEventListener(name, wantFrame);
  window.addEventListener("pagehide", writeAtOnce);
  window.addEventListener("beforeunload", (event) => {
    if (writeAtOnce()) event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => {
    // A frame that was asked for while the page was in sight will not come.
    isFrameWanted &&= !document.hidden;
    if (document.hidden) writeAtOnce();
  });
  board.addEventListener("webglcontextlost", (event) => {
    // Only then does the browser give them back.
    event.preventDefault();
    hasGraphics = false;
    writeAtOnce();
    if (isRunning) say("Waiting for the browser to give the page its graphics back.");
  });
  board.addEventListener("webglcontextrestored", () => {
    init_webgl(1);
    hasGraphics = true;
    report("NewGraphics");
    if (isRunning) say("");
  });
}

async function compile() {
  return WebAssembly.compile(await gunzip(fromBase64(element("program", HTMLScriptElement).text)));
}

/** @param {WebAssembly.Module} module */
function importsOf(module) {
  // The page runs the loop and takes the input itself, and counts in the canvas's pixels.
  /** @type {WebAssembly.ModuleImports} */
  const env = {
    ...importObject.env,
    run_animation_loop: () => {},
    setup_canvas_size: fitCanvas,
    sapp_set_cursor_grab: () => {},
    sapp_schedule_update: wantFrame,
  };
  /** @type {WebAssembly.Imports} */
  const imports = { env, page: pageImports() };
  // Some crates import what the viewer never has them do, such as opening a web address.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`${name} is not part of this page`);
    };
  }
  return imports;
}

async function start() {
  if (!board.getContext("webgl", { alpha: false, antialias: false, depth: false })) {
    return say("sparselife needs WebGL, which this browser lacks or has switched off.");
  }
  // miniquad's script puts up a dialog for each extension that is missing, even one that is not used.
  window.alert = console.info;
  const [module] = await Promise.all([compile(), announce().then(refresh)]);
  const instance = await WebAssembly.instantiate(module, importsOf(module));
  window.wasm_exports = /** @type {Program} */ (/** @type {unknown} */ (instance.exports));
  window.wasm_memory = wasm_exports.memory;
  enter((program) => program.main());
  followAddress();
  [isRunning, inbox.wake, inbox.hurry] = [true, wantFrame, hurry];
  watchThePage();
  say("");
  frame();
}

start().catch((error) => {
  stop(`sparselife cannot start here (${messageOf(error)}). It needs a browser from 2023 or later.`);
});
