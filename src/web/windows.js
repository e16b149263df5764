// Tells which of the browser's tabs are open, so that none takes another's work.
//
// Each tab holds a lock. A host without HTTPS has no locks, so each tab also holds an empty database
// open. The browser deletes that only once the tab has gone, even if the tab is asleep and answers nothing.

const LOCK_PREFIX = "sparselife:window:";
const DATABASE_PREFIX = "sparselife-window-";
/** A database that is not deleted within this many milliseconds is in use. */
const PATIENCE = 1000;
/** A page that is being reloaded lets go within this many. */
const LAST_BREATH = 250;

export const ownWindow = `${Date.now()}-${entropy()}`;
/** @type {Set<string>} */
const closed = new Set();
/** @type {Map<string, Promise<unknown>>} A request to delete stands until the tab closes. */
const probes = new Map();
/** @type {IDBDatabase[]} A connection that nothing refers to would be closed. */
const held = [];

export function entropy() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 11) * 2 ** 32 + low;
}

/**
 * The tab that a file of unsaved work or of open tabs belongs to.
 * @param {string} path
 */
export function windowOf(path) {
  return /^\/browser\/(?:recovery|tabs)\/([^/.]+)\./.exec(path)?.[1];
}

/**
 * A tab counts as open until it is known to be closed.
 * @param {string} name
 */
export function isOpen(name) {
  return !closed.has(name);
}

/** Shows the other tabs that this one is open. */
export async function announce() {
  const lock = new Promise((done) => {
    const hold = () => new Promise(() => done(null));
    if (navigator.locks) navigator.locks.request(LOCK_PREFIX + ownWindow, hold).catch(done);
    else done(null);
  });
  const database = new Promise((done) => {
    const request = indexedDB.open(DATABASE_PREFIX + ownWindow);
    request.onsuccess = () => done(held.push(request.result));
    request.onerror = done;
  });
  await Promise.allSettled([lock, database]);
  void clearAwayDatabases().catch(() => {});
}

async function clearAwayDatabases() {
  const names = (await indexedDB.databases()).map(({ name }) => name ?? "");
  await survey(names.filter((name) => name.startsWith(DATABASE_PREFIX)).map((name) => name.slice(DATABASE_PREFIX.length)));
}

/**
 * Finds out which of these tabs have been closed.
 * @param {(string | undefined)[]} names
 */
export async function survey(names) {
  const unknown = names.filter((name) => name !== undefined).filter((name) => name !== ownWindow && isOpen(name));
  if (unknown.length === 0) return;
  const locks = await navigator.locks?.query().catch(() => undefined);
  const unlocked = unknown.filter((name) => !locks?.held?.some((lock) => lock.name === LOCK_PREFIX + name));
  for (const name of unlocked) if (!probes.has(name)) probes.set(name, probe(name));
  await Promise.all(unlocked.map((name) => probes.get(name)));
}

/** @param {string} name */
function probe(name) {
  return new Promise((done) => {
    const request = indexedDB.deleteDatabase(DATABASE_PREFIX + name);
    request.onsuccess = request.onerror = () => done(closed.add(name));
    request.onblocked = () => setTimeout(done, LAST_BREATH);
    setTimeout(done, PATIENCE);
    // Where there are no databases, the lock is all that there is to go by.
  }).catch(() => closed.add(name));
}
