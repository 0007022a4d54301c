// Lets the page sleep. eframe asks for an animation frame sixty times a second, even with nothing to paint, so its
// request is held back until there is input, or the program wants a frame.

/** In milliseconds. */
const GRACE = 300;
const INPUT =
  `pointerdown pointerup pointermove mouseleave touchstart touchmove touchend touchcancel wheel keydown keyup
  input compositionupdate compositionend paste copy cut focus blur resize visibilitychange gesturechange`.split(/\s+/);

const requestFrame = requestAnimationFrame.bind(window);
let awakeUntil = 0;
/** @type {FrameRequestCallback | undefined} */
let held;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;
let alarmTime = Infinity;

function wake() {
  awakeUntil = performance.now() + GRACE;
  if (held) requestFrame(held);
  held = undefined;
}

/** @param {number} seconds */
export function wakeAfter(seconds) {
  const time = performance.now() + 1000 * seconds;
  if (seconds === 0) return wake();
  if (seconds > 3600 || time >= alarmTime) return;
  clearTimeout(alarm);
  alarmTime = time;
  alarm = setTimeout(() => ((alarmTime = Infinity), wake()), 1000 * seconds);
}

export function sleepBetweenFrames() {
  const HELD = -1;
  const cancelFrame = cancelAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => {
    const isTheProgram = "_wbg_cb_unref" in callback;
    if (!isTheProgram || performance.now() < awakeUntil) return requestFrame(callback);
    held = callback;
    return HELD;
  };
  window.cancelAnimationFrame = (id) => void (id === HELD ? (held = undefined) : cancelFrame(id));
  for (const type of INPUT) addEventListener(type, wake, { capture: true, passive: true });
  wake();
}
