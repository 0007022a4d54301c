// The page's address, and what its tab comes back to after a reload.

import { emit } from "./events.js";

export function siteAddress() {
  return location.origin + location.pathname;
}

/** @returns {string | undefined} */
export function tabState() {
  return typeof history.state === "string" ? history.state : undefined;
}

/** @param {string | undefined} state Without one, the tab shows the user's own work, and its address must say so. */
export function setTabState(state) {
  const language = new URLSearchParams(location.search).get("lang");
  const plain = siteAddress() + (language ? `?${new URLSearchParams({ lang: language })}` : "");
  history.replaceState(state ?? null, "", state ? location.href : plain);
}

/** A link that is pasted into the address bar of an open page changes only what follows the `#`. */
export function watchAddress() {
  addEventListener("hashchange", () => location.hash && emit("address", location.href));
}
