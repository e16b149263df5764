// The elements of the page.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const board = element("glcanvas", HTMLCanvasElement);
/** It has the focus while a field on the canvas has, which brings up a phone's keyboard. */
export const typing = element("typing", HTMLInputElement);

/** The processor paints every pixel, and a third one to the point would not be seen. */
export function pixelsPerPoint() {
  return Math.min(window.devicePixelRatio, 2);
}

/** Gives the canvas as many pixels as its size calls for, and tells whether that has changed. */
export function fitCanvas() {
  keepAboveKeyboard();
  const [width, height] = [board.clientWidth, board.clientHeight].map((side) =>
    Math.max(1, Math.round(side * pixelsPerPoint())),
  );
  if (width === board.width && height === board.height) return false;
  [board.width, board.height] = [width, height];
  return true;
}

/** An iPhone lays its keyboard over the page, and does not make the page lower. */
function keepAboveKeyboard() {
  const view = window.visualViewport;
  const isCovered = view !== null && view.scale === 1 && view.height < document.documentElement.clientHeight - 1;
  Object.assign(board.style, isCovered ? { top: `${view.offsetTop}px`, height: `${view.height}px` } : { top: "", height: "" });
}

/**
 * Covers the canvas with a sentence, or with none uncovers it.
 * @param {string} text
 */
export function say(text) {
  Object.assign(element("sentence", HTMLElement), { textContent: text, hidden: !text });
}
