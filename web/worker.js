// Runs one computation for src/platform/browser/worker.rs. Here the program may block on files.
// It starts from a blob, and so can import no file beside it.

/** In milliseconds. */
const BETWEEN_REPORTS = 50;

/**
 * @param {Reply} message
 * @param {Transferable[]} transfer
 */
function reply(message, transfer = []) {
  postMessage(message, { transfer });
}

/** @param {Order} order */
function hostFor({ blobs, site }) {
  /** @type {Set<string>} */
  const absent = new Set();
  let lastReport = -Infinity;

  /** @param {string} path */
  function blobAt(path) {
    if (path.startsWith("site/") && !blobs.has(path) && !absent.has(path)) {
      const request = new XMLHttpRequest();
      request.open("GET", new URL(path.split("/").slice(1).map(encodeURIComponent).join("/"), site), false);
      request.responseType = "blob";
      request.send();
      if (request.status === 200) blobs.set(path, request.response);
      else if (request.status < 500) absent.add(path);
      else throw new Error(`HTTP ${request.status}`);
    }
    return blobs.get(path);
  }

  return {
    fail: (/** @type {string} */ _, /** @type {string} */ details) =>
      reply({ error: /capacity overflow|memory allocation/.test(details) ? "" : details }),
    fileLength: (/** @type {string} */ path) => blobAt(path)?.size,
    listFiles: () => [...blobs.keys()],
    readFile(/** @type {string} */ path) {
      const blob = blobAt(path);
      return blob && new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
    },
    report(/** @type {string} */ activity, /** @type {number} */ share) {
      if (performance.now() < lastReport + BETWEEN_REPORTS) return;
      lastReport = performance.now();
      reply({ activity, share });
    },
  };
}

onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  try {
    Object.assign(globalThis, { host: hostFor(order) });
    /** @type {Program} */
    const program = await import(order.bindings);
    await program.default({ module_or_path: order.module });
    const result = program.serve(order.request);
    reply({ result }, [result.buffer]);
  } catch (error) {
    // A panic has already been reported, so a trap that is left is a failed allocation.
    const isMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    reply({ error: isMemory ? "" : error instanceof Error ? error.message : String(error) });
  }
};
