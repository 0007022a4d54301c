// What the page itself shows: the progress of loading, and why the program does not run.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag) {
  return document.getElementsByTagName(tag)[0];
}

/** @param {string} phase Shows the parts of the page whose `data-for` has it. */
export function setPhase(phase) {
  if (!["loading", "running"].includes(document.body.dataset.phase ?? "")) return;
  document.body.dataset.phase = phase;
  document.querySelectorAll(`[data-for~="${phase}"]`).forEach((part) => part.classList.add("shown"));
}

/** @param {number} share */
export function setProgress(share) {
  element("progress").value = share;
  element("output").value = `${Math.floor(100 * share)}%`;
}

/**
 * Only the first failure is shown, since the rest follow from it.
 * @param {string} phase
 * @param {string} details
 */
export function fail(phase, details) {
  element("pre").textContent ||= details;
  setPhase(phase);
}

/**
 * @param {boolean} isBusy
 * @param {string} message
 */
export function setStatus(isBusy, message) {
  const [canvas, status] = [element("canvas"), element("p")];
  if (canvas.ariaBusy !== String(isBusy)) canvas.ariaBusy = String(isBusy);
  if (status.textContent !== message) status.textContent = message;
}
