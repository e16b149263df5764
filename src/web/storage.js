// The files that outlast a visit, as the program sees them.
//
// The program reads and writes at once, and the database does not. So all files have a copy in memory.
// A write changes that copy, and is *unsettled* until the database has it too. If that fails, the copy
// is put back and the job is told. Each job that reads what tabs share first brings the copy up to date.

import { isFull, readDatabase, writeDatabase } from "./database.js";
import { dropLeftovers, listLeftovers, noteChange, readLeftover } from "./leftovers.js";
import { entropy, isOpen, survey, windowOf } from "./windows.js";

const SETTINGS = "/browser/settings.json";

/** @type {Map<string, Stored>} */
const copies = new Map();
/** @type {Map<string, Change>} The latest for each path. */
const unsettled = new Map();
/** @type {Map<string, number>} For each path, the count of settled writes at its last one. */
const settledAt = new Map();
let settledWrites = 0;
let hasAskedToPersist = false;
let lastRefresh = Promise.resolve();

/** @param {string} path */
function isCache(path) {
  return path.startsWith("/browser/cache/");
}

/**
 * Whether it holds nothing that the user has made or chosen.
 * @param {string} path
 */
function isSpare(path) {
  return isCache(path) || path.startsWith("/browser/tabs/");
}

/** @param {string} path */
export function storedBytes(path) {
  return copies.get(path)?.bytes;
}

export function storedPaths() {
  return [...copies.keys()];
}

/**
 * Writes a file, or with no bytes deletes it, as one of these changes.
 * @param {Map<string, Change>} changes
 * @param {string} path
 * @param {Bytes} [bytes]
 */
export function changeStored(changes, path, bytes) {
  const base = changes.has(path) ? changes.get(path)?.base : copies.get(path)?.stamp;
  const change = { path, base, file: bytes && { stamp: `${entropy()}`, bytes } };
  if (change.file) copies.set(path, change.file);
  else copies.delete(path);
  changes.set(path, change);
  unsettled.set(path, change);
}

/**
 * Puts the changes into the database together. The cache goes apart, since it may fail unseen.
 * @param {Change[]} changes
 */
export async function commit(changes) {
  const [cache, rest] = [true, false].map((wanted) => changes.filter(({ path }) => isCache(path) === wanted));
  if (cache.length > 0) void settle(cache).catch(() => {});
  if (rest.length > 0) await settle(rest);
}

/** @param {Change[]} changes */
async function settle(changes) {
  try {
    await writeMakingRoom(changes);
  } catch (error) {
    await abandon(changes);
    const advice = "Discard unsaved work or remove a library, or save to a file.";
    throw isFull(error) ? new Error(`the browser's storage is full. ${advice}`, { cause: error }) : error;
  }
  // The note of a later write must stay.
  changes.filter((change) => unsettled.get(change.path) === change).forEach(({ path }) => dropLeftovers(path));
  forget(changes);
  if (changes.some(({ path, file }) => file && !isSpare(path) && path !== SETTINGS)) askToPersist();
}

/** @param {Change[]} changes */
async function writeMakingRoom(changes) {
  try {
    await writeDatabase(changes);
  } catch (error) {
    const spare = storedPaths().filter((path) => isSpare(path) && !unsettled.has(path));
    if (!isFull(error) || spare.length === 0 || changes.every(({ path }) => isSpare(path))) throw error;
    /** @type {Map<string, Change>} */
    const deletions = new Map();
    spare.forEach((path) => changeStored(deletions, path));
    await settle([...deletions.values()]).catch(() => {});
    await writeDatabase(changes);
  }
}

/** @param {Change[]} changes */
function forget(changes) {
  for (const change of changes) {
    if (unsettled.get(change.path) === change) unsettled.delete(change.path);
    settledAt.set(change.path, ++settledWrites);
  }
}

/**
 * Takes back changes that the database will not get.
 * @param {Change[]} changes
 */
export async function abandon(changes) {
  forget(changes);
  await refresh();
}

/** Safari clears a site's storage after a week without a visit, unless this is granted. */
function askToPersist() {
  if (!hasAskedToPersist) void navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** For a page that is being left. Returns whether all that matters is sure to be there next time. */
export function noteUnsettled() {
  const changes = [...unsettled.values()].filter(({ path }) => !isCache(path));
  const [needed, spare] = [false, true].map((wanted) => changes.filter(({ path }) => isSpare(path) === wanted));
  const isSafe = needed.map(noteChange).every(Boolean);
  spare.forEach(noteChange);
  return isSafe;
}

/** Brings the copy up to date with the database and with the tabs that have closed. It never fails. */
export function refresh() {
  return (lastRefresh = lastRefresh.then(catchUp).catch(console.error));
}

async function catchUp() {
  await reread();
  const leftovers = listLeftovers();
  await survey([...storedPaths().map(windowOf), ...leftovers.map(({ owner }) => owner)]);
  for (const { path, owner } of leftovers) {
    // One that is damaged stays where it is.
    if (!unsettled.has(path) && !(owner && isOpen(owner))) await takeOver(path).catch(() => {});
  }
}

async function reread() {
  const began = settledWrites;
  const isOurs = (/** @type {string} */ path) => unsettled.has(path) || (settledAt.get(path) ?? 0) > began;
  /** @type {Map<string, Partial<Stored>>} */
  const files = await readDatabase((path, stamp) => copies.get(path)?.stamp !== stamp).catch(() => new Map());
  for (const path of storedPaths()) if (!files.has(path) && !isOurs(path)) copies.delete(path);
  for (const [path, { stamp, bytes }] of files) if (bytes && !isOurs(path)) copies.set(path, { stamp, bytes });
}

/**
 * Moves a file from `localStorage` into the database. If that has no room, it is read from where it is.
 * @param {string} path
 */
async function takeOver(path) {
  const { base, file } = await readLeftover(path);
  const present = copies.get(path);
  const isRival = present !== undefined && !present.isLeftover && present.stamp !== base && !windowOf(path);
  const isThere = present !== undefined && !present.isLeftover && file !== undefined && areEqual(present.bytes, file.bytes);
  if (isThere || isCache(path) || (isRival && (path === SETTINGS || !file))) {
    return dropLeftovers(path);
  }
  // Of two versions of a library, both are kept.
  const change = isRival ? { path: freePath(path, (it) => copies.has(it)), base: undefined, file } : { path, base: present?.stamp, file };
  const isMoved = await writeDatabase([change]).then(() => true, () => false);
  if (file) copies.set(change.path, isMoved ? file : { stamp: change.base, bytes: file.bytes, isLeftover: true });
  else copies.delete(path);
  settledAt.set(change.path, ++settledWrites);
  if (isMoved) dropLeftovers(path);
}

/**
 * @param {Bytes} a
 * @param {Bytes} b
 */
export function areEqual(a, b) {
  return a.length === b.length && a.every((byte, place) => byte === b[place]);
}

/**
 * The path, with a number before its extension if it is taken.
 * @param {string} path
 * @param {(path: string) => boolean} isTaken
 */
export function freePath(path, isTaken) {
  let free = path;
  for (let number = 2; isTaken(free); number++) free = path.replace(/(\.\w+(\.gz)?)?$/, ` (${number})$&`);
  return free;
}
