// Gives the program's background work its slices, as src/sys/browser/slices.rs describes.
//
// The browser suspends the engine's own stack. The program also keeps one in its memory, at
// `__stack_pointer`, so each piece of work gets one of those too. A slice is a task of its own, and
// nothing can come between setting the pointer and the work's going on.

import { promiseCopy, readClipboard } from "./clipboard.js";
import { errands, newErrands, sendErrands } from "./errands.js";
import { rereadChosenFiles } from "./files.js";
import { inbox } from "./inbox.js";
import { noteHoldUp, showWorking } from "./stall.js";
import { abandon, refresh } from "./storage.js";

export const canSuspend = WebAssembly.Suspending !== undefined;

/** @type {(() => void)[]} */
const queue = [];
/** @type {number[]} */
const spareStacks = [];
const channel = new MessageChannel();
let mainStack = 0;

/** Whether any work waits for a slice. */
export function hasWork() {
  return queue.length > 0;
}

/**
 * Calls the program for anything but background work.
 * @template T
 * @param {(program: Program) => T} call
 */
export function enter(call) {
  mainStack ||= wasm_exports.__stack_pointer.value;
  wasm_exports.__stack_pointer.value = mainStack;
  errands.current = newErrands();
  const result = call(wasm_exports);
  // No job waits for these. What must not fail unseen is written again by one that does.
  sendErrands()?.catch(() => {});
  return result;
}

/** @param {() => void} slice */
function enqueue(slice) {
  if (queue.push(slice) === 1) channel.port2.postMessage(null);
}

// A message comes back sooner than a timer would, and lets frames and input go first.
channel.port1.onmessage = () => {
  const slice = queue.shift();
  if (queue.length > 0) channel.port2.postMessage(null);
  slice?.();
};

async function suspend() {
  const [stack, own] = [wasm_exports.__stack_pointer.value, errands.current];
  await new Promise((goOn) => enqueue(() => goOn(null)));
  [wasm_exports.__stack_pointer.value, errands.current] = [stack, own];
}

export const pause = WebAssembly.Suspending ? new WebAssembly.Suspending(suspend) : () => {};

/**
 * @param {number} number
 * @param {Errands} own
 */
async function run(number, own) {
  const { run_work } = wasm_exports;
  let stack = spareStacks.pop();
  try {
    stack ??= enter((program) => program.new_stack());
    [wasm_exports.__stack_pointer.value, errands.current] = [stack, own];
    if (canSuspend) await WebAssembly.promising(run_work)(number);
    else noteHoldUp(() => run_work(number));
  } catch (error) {
    console.error(error);
    void abandon([...own.changes.values()]);
    enter((program) => program.fail_work(number));
  }
  own.copy?.give(undefined);
  if (stack) spareStacks.push(stack);
  inbox.wake();
}

/** @param {Start} start */
async function begin({ number, need, doing }) {
  const own = { ...newErrands(), copy: need === "Copy" ? promiseCopy() : undefined };
  if (need === "Clipboard") await readClipboard();
  if (need === "Files") await Promise.all([refresh(), rereadChosenFiles()]);
  if (!canSuspend && doing !== null) await showWorking(doing);
  enqueue(() => void run(number, own));
}

/** @type {Requests} */
export const sliceRequests = {
  start: (json) => void begin(JSON.parse(json)),
  "can pause": () => canSuspend,
};
