// Tells the program what happens to the page. `Page::hear` in src/app/shell/page/mod.rs lists the events.

import { wakeAfter } from "./frames.js";

/** @typedef {(event: string, texts: string[]) => void} Listener */

/** @type {Listener | undefined} */
let listener;

/** @param {Listener} program */
export function listen(program) {
  listener = program;
}

/**
 * @param {string} event
 * @param {string[]} texts
 */
export function emit(event, ...texts) {
  listener?.(event, texts);
  wakeAfter(0);
}
