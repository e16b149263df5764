// For a browser that cannot pause the program, where long work holds up the whole page.
//
// The notice that says so is put up beforehand, unseen. The browser fades it in by itself, with no help
// from the script, unless the next frame comes first and puts it back.

import { element } from "./canvas.js";

/** Work that takes this many milliseconds is seen, here and in the style of `#working`. */
const NOTICEABLE = 400;

const notice = element("working", HTMLElement);
/** When the page was last seen to be held up. */
let holdUp = { from: 0, until: 0 };
let waiting = 0;

/**
 * Says what is about to be done, and waits until the browser has drawn that.
 * @param {string} doing
 */
export async function showWorking(doing) {
  element("doing", HTMLElement).textContent = `${doing}…`;
  waiting++;
  expectHoldUp(true);
  if (!document.hidden) await new Promise((done) => [requestAnimationFrame(done), setTimeout(done, NOTICEABLE)]);
  waiting--;
}

/**
 * Call after each frame.
 * @param {boolean} hasWork
 */
export function expectHoldUp(hasWork) {
  notice.hidden = !hasWork && waiting === 0;
  if (notice.hidden) element("doing", HTMLElement).textContent = "Working…";
  for (const animation of notice.getAnimations({ subtree: true })) animation.currentTime = 0;
}

/** @param {() => void} work */
export function noteHoldUp(work) {
  const from = performance.now() + NOTICEABLE;
  work();
  if (performance.now() > from) holdUp = { from, until: performance.now() };
}

/**
 * Whether it was made while the notice was up. Clicks out of impatience would draw on the board.
 * @param {Event} event
 */
export function isFromHoldUp({ timeStamp }) {
  return holdUp.from < timeStamp && timeStamp < holdUp.until;
}
