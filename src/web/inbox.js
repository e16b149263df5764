// What has happened since the last frame. The program fetches it at the start of the next.

export const inbox = {
  /** @type {unknown[]} As `PageInput` in src/viewer/window/translate/page.rs. */
  input: [],
  /** @type {unknown[]} As `Happening` in src/viewer/window/page.rs. */
  happenings: [],
  /** Asks for a frame. */
  wake: () => {},
  /** Has the input dealt with at once. Safari copies, or shows a keyboard, only during a key or a touch. */
  hurry: () => {},
};

/** @param {unknown} input */
export function reportInput(input) {
  inbox.input.push(input);
  inbox.wake();
}

/** @param {unknown} happening */
export function report(happening) {
  inbox.happenings.push(happening);
  inbox.wake();
}

/**
 * @param {string} what
 * @param {unknown} error
 */
export function reportTrouble(what, error) {
  report({ Trouble: `${what}: ${messageOf(error)}` });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
