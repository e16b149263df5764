// The page's IndexedDB. `contents` has the bytes of each file under its path. `stamps` has a text
// that changes with every write, so a tab can tell what others have changed without reading it all.

import { ownWindow, windowOf } from "./windows.js";

const NAME = "sparselife";
const VERSION = 1;
const STORES = ["stamps", "contents"];

/** @type {IDBDatabase | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
async function connect() {
  try {
    return await new Promise((done, fail) => {
      const request = indexedDB.open(NAME, VERSION);
      request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
      request.onerror = () => fail(request.error);
      request.onsuccess = () => {
        const database = request.result;
        // Safari drops the connections of a tab in the background.
        database.onclose = database.onversionchange = () => {
          database.close();
          if (connection === database) connection = undefined;
        };
        done((connection = database));
      };
    });
  } catch (cause) {
    if (isFull(cause)) throw cause;
    const isNewer = cause instanceof DOMException && cause.name === "VersionError";
    throw new Error(isNewer ? "a newer sparselife is using the browser's storage" : "the browser lets this page store nothing", { cause });
  }
}

/** @param {unknown} error */
export function isFull(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/**
 * Does all of `work` or none of it. With a connection at hand it begins at once, which a page that
 * is being left relies on.
 * @param {IDBTransactionMode} mode
 * @param {(stamps: IDBObjectStore, contents: IDBObjectStore, refuse: (error: unknown) => void) => void} work
 */
async function transact(mode, work) {
  const transaction = (connection ?? (await connect())).transaction(STORES, mode, { durability: "strict" });
  await new Promise((done, fail) => {
    const refuse = (/** @type {unknown} */ error) => {
      fail(error);
      transaction.abort();
    };
    transaction.oncomplete = done;
    transaction.onabort = () => fail(transaction.error ?? new Error("the browser has stopped the write"));
    try {
      work(transaction.objectStore("stamps"), transaction.objectStore("contents"), refuse);
    } catch (error) {
      refuse(error);
    }
  });
}

/**
 * Gives every path with its stamp, and the bytes of those for which `isWanted` holds.
 * @param {(path: string, stamp: string) => boolean} isWanted
 */
export async function readDatabase(isWanted) {
  /** @type {Map<string, Partial<Stored>>} */
  const files = new Map();
  await transact("readonly", (stamps, contents) => {
    const [paths, values] = [stamps.getAllKeys(), stamps.getAll()];
    values.onsuccess = () => {
      for (const [place, path] of paths.result.map(String).entries()) {
        /** @type {Partial<Stored>} */
        const file = { stamp: values.result[place] };
        files.set(path, file);
        if (!isWanted(path, values.result[place])) continue;
        const request = contents.get(path);
        request.onsuccess = () => (file.bytes = request.result);
      }
    };
  });
  return files;
}

/**
 * Makes all the changes, unless another tab has changed one of the files since it was read.
 * @param {Change[]} changes
 */
export function writeDatabase(changes) {
  const shared = changes.filter(({ path }) => windowOf(path) !== ownWindow);
  return transact("readwrite", (stamps, contents, refuse) => {
    for (const { path, base, file } of shared) {
      const request = stamps.get(path);
      request.onsuccess = () => {
        if (![base, file?.stamp].includes(request.result)) refuse(new Error("another tab has just changed it; try again"));
      };
    }
    for (const { path, file } of changes) {
      if (file) {
        stamps.put(file.stamp, path);
        contents.put(file.bytes, path);
      } else {
        stamps.delete(path);
        contents.delete(path);
      }
    }
    // With nothing to check, the browser can finish without the page.
    if (shared.length === 0) stamps.transaction.commit();
  });
}
