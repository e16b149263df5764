// The page's files, as src/sys/browser/disk.rs describes them, and the way out to the user's disk.

import { addErrand, errands } from "./errands.js";
import { messageOf } from "./inbox.js";
import { changeStored, storedBytes, storedPaths } from "./storage.js";
import { ownWindow } from "./windows.js";

export const VISITING = "/files/";

/** @type {Map<string, Bytes>} */
export const visiting = new Map();
/** @type {Set<string>} The files and folders that have been put in the library during this visit. */
export const listed = new Set();
/** @type {Map<string, {handle: FileSystemFileHandle, path: string}>} Each has a folder to itself. */
const chosen = new Map();
export const destinations = { canBeChosen: window.showSaveFilePicker !== undefined };

/** @param {string} path */
export function bytesOf(path) {
  return visiting.get(path) ?? storedBytes(path);
}

/**
 * The file of this path, or those at any depth in its folder.
 * @param {string} path
 */
export function filesAt(path) {
  const all = new Set([...visiting.keys(), ...storedPaths()]);
  return [...all].filter((file) => file === path || file.startsWith(`${path}/`));
}

/** @param {string} path */
function chosenFor(path) {
  return chosen.get(path.slice(0, path.lastIndexOf("/")));
}

/**
 * Gives a path to a file that the user has chosen to save in.
 * @param {FileSystemFileHandle} handle
 */
export function pathFor(handle) {
  const folder = `${VISITING}${ownWindow}-${chosen.size}`;
  const path = `${folder}/${handle.name}`;
  chosen.set(folder, { handle, path });
  return path;
}

/** Another program may have changed them, which a save must notice. It never fails. */
export async function rereadChosenFiles() {
  for (const { handle, path } of chosen.values()) {
    if (!visiting.has(path)) continue;
    try {
      visiting.set(path, new Uint8Array(await (await handle.getFile()).arrayBuffer()));
    } catch {
      visiting.set(path, new Uint8Array());
    }
  }
}

/**
 * The browser replaces the file only when all of it has been written.
 * @param {FileSystemFileHandle} handle
 * @param {Bytes} bytes
 */
async function writeToDisk(handle, bytes) {
  try {
    const stream = await handle.createWritable();
    await stream.write(bytes);
    await stream.close();
  } catch (cause) {
    throw new Error(`the browser cannot write ${handle.name}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * @param {string} path
 * @param {Bytes} bytes
 */
function download(path, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} path
 * @param {Bytes} [bytes]
 */
function store(path, bytes) {
  changeStored(errands.current.changes, path, bytes);
}

/**
 * @param {string} path
 * @param {Bytes} bytes
 */
function write(path, bytes) {
  if (!path.startsWith(VISITING)) return store(path, bytes);
  const destination = chosenFor(path);
  if (destination) {
    destination.path = path;
    addErrand(writeToDisk(destination.handle, bytes));
  } else {
    download(path, bytes);
  }
  visiting.set(path, bytes);
  if (storedBytes(path)) store(path, bytes);
}

/** @type {Requests} */
export const fileRequests = {
  length: (path) => bytesOf(path)?.length,
  list: filesAt,
  read: bytesOf,
  write: (path, body) => write(path, body.slice()),
  remove: (path) => store(path),
  rename(from, body) {
    const bytes = storedBytes(from);
    if (!bytes) throw new Error("another tab has taken it");
    store(from);
    store(new TextDecoder().decode(body), bytes);
  },
  keep(path) {
    listed.add(path);
    const isNew = (/** @type {string} */ file) => visiting.has(file) && visiting.get(file) !== storedBytes(file);
    for (const file of filesAt(path).filter(isNew)) store(file, visiting.get(file));
  },
  forget(path) {
    listed.delete(path);
    for (const file of filesAt(path).filter(storedBytes)) store(file);
  },
  outlet: (path) => (chosenFor(path) ? "File" : destinations.canBeChosen ? "Unchosen" : "Download"),
  "chooses destinations": () => destinations.canBeChosen,
};
