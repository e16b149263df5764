// Files in `localStorage`, which wait to be moved into the database. There are two kinds.
//
// Version 1 of the page's storage kept every file there, gzipped and in Base64. And a page that is
// being left notes its unfinished writes there, since only `localStorage` is sure to be written in time.

import { windowOf } from "./windows.js";

const VERSION_1 = "sparselife:";
const NOTE = "sparselife-unfinished:";
/** No browser has room for more. */
const LARGEST_NOTE = 3 * 2 ** 20;

/** Storage that is switched off is empty. */
function local() {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
}

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < letters.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

/** @param {Bytes} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {Bytes} packed */
export async function gunzip(packed) {
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(bytes).arrayBuffer());
}

/**
 * Notes a write that has not finished. Returns whether there was room.
 * @param {Change} change
 */
export function noteChange({ path, base, file }) {
  const place = local();
  try {
    place?.removeItem(NOTE + path);
    if (!place || (file?.bytes.length ?? 0) > LARGEST_NOTE) return false;
    place.setItem(NOTE + path, JSON.stringify({ base, stamp: file?.stamp, bytes: file && toBase64(file.bytes) }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Call when the database has something later for this path.
 * @param {string} path
 */
export function dropLeftovers(path) {
  for (const prefix of [NOTE, VERSION_1]) local()?.removeItem(prefix + path);
}

/** The path of each, and the tab that it belongs to, if any. */
export function listLeftovers() {
  const keys = Object.keys(local() ?? {}).filter((key) => key.startsWith(`${NOTE}/`) || key.startsWith(`${VERSION_1}/`));
  const paths = new Set(keys.map((key) => key.slice(key.indexOf("/"))));
  return [...paths].map((path) => ({ path, owner: windowOf(path) }));
}

/**
 * @param {string} path
 * @returns {Promise<Change>}
 */
export async function readLeftover(path) {
  const note = local()?.getItem(NOTE + path);
  if (note) {
    const { base, stamp, bytes } = JSON.parse(note);
    return { path, base, file: stamp && { stamp, bytes: fromBase64(bytes) } };
  }
  const bytes = await gunzip(fromBase64(local()?.getItem(VERSION_1 + path) ?? ""));
  return { path, base: undefined, file: { stamp: "version 1", bytes } };
}
