// Lets the page sleep. eframe asks for an animation frame sixty times a second, even with nothing to paint, so its
// request is held back until there is input, or the program wants a frame.

/** In milliseconds. */
const GRACE = 300;
const INPUT =
  `pointerdown pointerup pointermove mouseleave touchstart touchmove touchend touchcancel wheel keydown keyup
  input compositionupdate compositionend paste copy cut focus blur resize visibilitychange gesturechange`.split(/\s+/);

const requestFrame = requestAnimationFrame.bind(window);
let isWoken = true;
let awakeUntil = 0;
/** @type {FrameRequestCallback | undefined} */
let held;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;

function wake() {
  isWoken = true;
  if (held) requestFrame(held);
  held = undefined;
}

/**
 * Each frame names the one time at which it wants the next. eframe forgets the earlier times, so this must too.
 * @param {number} seconds
 */
export function wakeAfter(seconds) {
  if (seconds === 0) return wake();
  clearTimeout(alarm);
  if (seconds <= 3600) alarm = setTimeout(wake, 1000 * seconds);
}

export function sleepBetweenFrames() {
  const HELD = -1;
  const cancelFrame = cancelAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => {
    const isTheProgram = "_wbg_cb_unref" in callback;
    if (!isTheProgram) return requestFrame(callback);
    // The grace starts only here, or a slow paint would use it up.
    if (isWoken) [isWoken, awakeUntil] = [false, performance.now() + GRACE];
    if (performance.now() < awakeUntil) return requestFrame(callback);
    held = callback;
    return HELD;
  };
  window.cancelAnimationFrame = (id) => void (id === HELD ? (held = undefined) : cancelFrame(id));
  for (const type of INPUT) addEventListener(type, wake, { capture: true, passive: true });
}
