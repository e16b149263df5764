// What a piece of the program's work asks of the browser: to store, to write to the user's disk, to
// copy. The browser does these later and may refuse, so the piece has ended only when they have.

import { inbox, messageOf } from "./inbox.js";
import { commit } from "./storage.js";

export const errands = {
  /** Those of the piece that is running. */
  current: newErrands(),
};

/** @type {Map<number, {Ok: null} | {Err: string}>} */
const outcomes = new Map();
let lastTicket = 0;

/** @returns {Errands} */
export function newErrands() {
  return { changes: new Map(), promises: [] };
}

/**
 * Adds an errand that is under way. It may fail while the piece is paused, and is heard of when that ends.
 * @param {Promise<void>} errand
 */
export function addErrand(errand) {
  errand.catch(() => {});
  errands.current.promises.push(errand);
}

/** Hands the present errands to the browser. There is no promise if there are none. */
export function sendErrands() {
  const { changes, promises } = errands.current;
  const all = [...promises.splice(0), ...(changes.size > 0 ? [commit([...changes.values()])] : [])];
  changes.clear();
  return all.length > 0 ? Promise.all(all) : undefined;
}

/** @type {Requests} */
export const errandRequests = {
  "send errands"() {
    const sent = sendErrands();
    if (!sent) return null;
    const ticket = ++lastTicket;
    sent
      .then(() => outcomes.set(ticket, { Ok: null }), (error) => outcomes.set(ticket, { Err: messageOf(error) }))
      .then(() => inbox.wake());
    return ticket;
  },
  outcome(ticket) {
    const outcome = outcomes.get(Number(ticket));
    outcomes.delete(Number(ticket));
    return outcome;
  },
};
