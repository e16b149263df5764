// Reports the pointer, fingers and keys, and leaves the browser the keys that are not the viewer's.

import { board, pixelsPerPoint, typing } from "./canvas.js";
import { hearPaste } from "./clipboard.js";
import { inbox, report, reportInput } from "./inbox.js";
import { openFiles } from "./pickers.js";
import { isFromHoldUp } from "./stall.js";

/** A wheel moves at least this far for a notch. A trackpad starts with less. */
const LEAST_NOTCH = 40;
const USUAL_NOTCH = 100;
/** Scrolling belongs to one gesture until there is a pause of this many milliseconds. */
const SCROLL_PAUSE = 300;
/** The paste that Linux makes of the middle button comes within this many milliseconds of its release. */
const MIDDLE_PASTE = 100;
/** There two fingers zoom, as they do in the desktop program. */
const IS_LINUX = /Linux|BSD/.test(navigator.userAgent) && !/Android|CrOS/.test(navigator.userAgent);
/** The hidden field starts with this, so that a phone's keyboard has something to delete. */
const FILLER = " ".repeat(200);

/** @type {Set<string>} As the bindings name them. */
let boundKeys = new Set();
let takesText = false;
let typed = FILLER;
let swipingUntil = 0;
let ignoresPasteUntil = 0;

/** @param {string} names */
export function bindKeys(names) {
  boundKeys = new Set(names.split(" "));
}

/** @param {boolean} isWanted */
export function takeText(isWanted) {
  if (isWanted === takesText) return;
  takesText = isWanted;
  typing.value = typed = FILLER;
  focus();
}

function focus() {
  (takesText ? typing : board).focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function placeOf(event) {
  return [event.clientX, event.clientY - board.offsetTop].map((at) => Math.floor(at * pixelsPerPoint()));
}

/**
 * @param {string} phase
 * @param {PointerEvent} event
 */
function point(phase, event) {
  if (event.pointerType === "touch") {
    reportInput({ Touch: [event.pointerId, phase, ...placeOf(event), event.timeStamp] });
  } else if (phase === "Lost") {
    reportInput("FocusLost");
  } else if (event.button < 0) {
    reportInput({ Motion: placeOf(event) });
  } else if (event.button <= 2) {
    // A second button comes as a move.
    const isDown = (event.buttons & [1, 4, 2][event.button]) !== 0;
    reportInput({ Button: [isDown, event.button, ...placeOf(event)] });
  }
}

board.addEventListener("pointerdown", (event) => {
  if (isFromHoldUp(event)) return;
  point("Down", event);
  if (event.isTrusted) board.setPointerCapture(event.pointerId);
});
board.addEventListener("pointermove", (event) => point("Moved", event));
board.addEventListener("pointercancel", (event) => point("Lost", event));
board.addEventListener("pointerup", (event) => {
  point("Up", event);
  inbox.hurry();
  // An iPhone shows its keyboard only for a focus that is given during a touch.
  if (takesText) typing.blur();
  focus();
});
// The first would take the focus from the hidden field.
for (const name of ["mousedown", "contextmenu", "gesturestart"]) {
  board.addEventListener(name, (event) => event.preventDefault());
}

for (const name of ["pointerup", "mouseup", "auxclick"]) {
  board.addEventListener(name, (event) => {
    if (!(event instanceof MouseEvent) || event.button !== 1) return;
    ignoresPasteUntil = performance.now() + MIDDLE_PASTE;
    event.preventDefault();
  });
}

/** @param {WheelEvent} event */
function scroll(event) {
  event.preventDefault();
  const { deltaX, deltaY, timeStamp } = event;
  const isFine = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL && Math.hypot(deltaX, deltaY) < LEAST_NOTCH;
  reportInput({ Motion: placeOf(event) });
  if (isFine || timeStamp < swipingUntil) {
    swipingUntil = timeStamp + SCROLL_PAUSE;
    // This is how browsers report a trackpad's pinch.
    if (event.ctrlKey) reportInput({ Pinch: Math.exp(-deltaY / 100) });
    else if (IS_LINUX && Math.abs(deltaY) >= Math.abs(deltaX)) reportInput({ Wheel: [0, -deltaY / USUAL_NOTCH] });
    else reportInput({ Swipe: [-deltaX, -deltaY] });
  } else {
    const notches = (/** @type {number} */ delta) =>
      -Math.sign(delta) * Math.max(1, Math.round(Math.abs(delta) / USUAL_NOTCH));
    reportInput({ Wheel: [notches(deltaX), notches(deltaY)] });
  }
}

board.addEventListener("wheel", scroll, { passive: false });

/**
 * The letter that a US keyboard has in this place, if any.
 * @param {string} code
 */
function letterAt(code) {
  return /^Key(.)$/.exec(code)?.[1];
}

/** @param {KeyboardEvent} event */
function keyOf(event) {
  const isAltGr = event.getModifierState("AltGraph");
  const isSymbol = [...event.key].length === 1 && !/^[a-z]$/i.test(event.key);
  // A Mac's Option types a symbol or an accent, which is wanted in a field and not on the board.
  const isOption = event.altKey && !event.ctrlKey && (isSymbol || event.key === "Dead");
  const letter = letterAt(event.code);
  return {
    is_down: event.type === "keydown",
    key: isOption && !takesText && letter ? letter : event.key,
    code: event.code,
    ctrl: (event.ctrlKey || event.metaKey) && !isAltGr,
    alt: event.altKey && !isAltGr && !(isOption && takesText),
    shift: event.shiftKey,
    is_repeat: event.repeat,
  };
}

/** @param {ReturnType<typeof keyOf>} key */
function nameOf({ key, code, ctrl, alt, shift }) {
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : (letterAt(code) ?? key);
  const prefix = (ctrl ? "Ctrl+" : "") + (alt ? "Alt+" : "") + (shift ? "Shift+" : "");
  return prefix + (key === " " ? "Space" : letter.replace("Arrow", ""));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const key = keyOf(event);
  const name = nameOf(key);
  ignoresPasteUntil = 0;
  const isComposed = event.isComposing || ["Unidentified", "Process", "Dead"].includes(key.key);
  // The paste that follows brings the text. What is composed comes through the hidden field.
  if (/^Ctrl\+(Shift\+)?V$/.test(name) || isComposed) return;
  const isModifier = ["Shift", "Control", "Alt", "Meta"].includes(key.key);
  const isShortcut = key.ctrl || key.alt || /^F\d/.test(key.key);
  const isForFields = /^Ctrl\+(Shift\+)?(Left|Right|Home|End|Backspace|Delete|Enter)$/.test(name);
  if (isShortcut && !isModifier && !isForFields && !boundKeys.has(name)) return;
  if (!isModifier) event.preventDefault();
  if (isFromHoldUp(event) && name !== "Escape") return;
  reportInput({ Key: key });
  if (!isModifier && !event.repeat && (isShortcut || !takesText)) inbox.hurry();
}

window.addEventListener("keydown", press);
window.addEventListener("keyup", (event) => reportInput({ Key: keyOf(event) }));
window.addEventListener("blur", () => reportInput("FocusLost"));

// An input method rewrites the word that it is on, so only the difference is passed on.
typing.addEventListener("input", () => {
  const [before, after] = [[...typed], [...typing.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  before.slice(same).forEach(() => reportInput({ Key: { is_down: true, key: "Backspace" } }));
  reportInput({ Text: after.slice(same).join("") });
  typed = typing.value;
});

/** @param {DataTransfer | null} transfer */
function receive(transfer) {
  if (transfer?.files.length) void openFiles(transfer);
  else if (transfer) paste(transfer.getData("text/plain"));
}

/** @param {string} text */
function paste(text) {
  hearPaste(text);
  reportInput({ Key: { is_down: true, key: "v", ctrl: true } });
  reportInput({ Key: { is_down: false, key: "v" } });
}

window.addEventListener("paste", (event) => {
  event.preventDefault();
  if (event.timeStamp >= ignoresPasteUntil) receive(event.clipboardData);
});
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
});

/** Opens the link in the address, if there is one. */
export function followAddress() {
  if (hasLink()) report({ Link: location.hash });
}

export function hasLink() {
  return location.hash.includes("=");
}

window.addEventListener("hashchange", followAddress);
