// The clipboard. A page is handed its text with a paste, and at any other time has to ask for it.

import { addErrand, errands } from "./errands.js";
import { report } from "./inbox.js";

/** What was last copied or pasted here. */
let known = "";
/** Whether a paste has just brought that. */
let isFresh = false;
let isRefused = false;
/** @type {string | undefined} */
let copying;

/** @param {string} text */
export function hearPaste(text) {
  [known, isFresh] = [text, true];
}

/** Brings what is known up to date, as far as the browser allows. It never fails. */
export async function readClipboard() {
  const wasFresh = isFresh;
  [isFresh, isRefused] = [false, false];
  try {
    if (!wasFresh) known = await navigator.clipboard.readText();
  } catch {
    isRefused = true;
  }
}

/**
 * Safari lets a page copy only while it handles the key or the click, but will wait for the text.
 * @returns {PromisedCopy | undefined}
 */
export function promiseCopy() {
  if (!window.ClipboardItem || !navigator.clipboard?.write) return undefined;
  /** @type {PromisedCopy["give"]} */
  let give = () => {};
  /** @type {Promise<Blob>} */
  const blob = new Promise((done, fail) => {
    give = (text) => (text === undefined ? fail(new Error("nothing was copied")) : done(new Blob([text], { type: "text/plain" })));
  });
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  for (const promise of [blob, written]) promise.catch(() => {});
  return { give, written };
}

/**
 * @param {string} text
 * @param {PromisedCopy | undefined} promised
 */
async function copy(text, promised) {
  promised?.give(text);
  try {
    await (promised?.written ?? Promise.reject(new Error("nothing was promised"))).catch(() => navigator.clipboard.writeText(text));
  } catch (cause) {
    if (!copyTheOldWay(text)) throw new Error("the browser refuses the clipboard", { cause });
  }
  [known, isFresh] = [text, false];
}

/**
 * A host without HTTPS has no other.
 * @param {string} text
 */
function copyTheOldWay(text) {
  copying = text;
  document.execCommand("copy");
  const isCopied = copying === undefined;
  copying = undefined;
  return isCopied;
}

document.addEventListener("copy", (event) => {
  if (copying === undefined || !event.clipboardData) return;
  event.clipboardData.setData("text/plain", copying);
  event.preventDefault();
  copying = undefined;
});

/** @type {Requests} */
export const clipboardRequests = {
  copy: (text) => addErrand(copy(text, errands.current.copy)),
  pasted() {
    const advice = "Ctrl+V pastes without asking it";
    if (!known) throw new Error(isRefused ? `the browser refuses to show the clipboard. ${advice}` : "the clipboard has no text");
    if (isRefused) report({ Trouble: `The browser refuses to show the clipboard, so this is what was last copied here. ${advice}.` });
    return new TextEncoder().encode(known);
  },
};
