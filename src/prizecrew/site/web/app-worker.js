// The worker that answers the pages. No answer leaves it until what it changed has been stored.

import { startPython } from "./python.js";
import { connect, KeptFile, Overtaken } from "./storage.js";

const FOLDER = "/games";

let device;
let file;
let begun = null;

/** Does `work`, which is Python's, on the latest file. If it cannot be stored, it is done again on a full disk, so
 *  that the app refuses it in its own words. */
async function stored(work) {
  if (!file) return work();
  for (;;) {
    await file.load();
    const result = work();
    try {
      if (await file.save()) postMessage({ storage: "saved" });
      return result;
    } catch (error) {
      await file.load();
      device?.forget();
      if (error instanceof Overtaken) continue;
    }
    postMessage({ storage: "full" });
    file.full = true;
    try {
      return work();
    } finally {
      file.full = false;
    }
  }
}

function plain(proxy) {
  const value = proxy?.toJs();
  proxy?.destroy();
  return value;
}

const tasks = {
  async start({ parts, database, runs }) {
    const connecting = connect(database);
    // This is known long before Python is ready.
    connecting.then((db) => db || postMessage({ storage: "refused" }));
    const [python, db] = await Promise.all([startPython(parts), connecting]);
    const { Device } = python.pyimport("prizecrew.site.device");
    file = db && new KeptFile(python.FS, `${FOLDER}/${python.pyimport("prizecrew.app.store").FILE_NAME}`, db);
    await stored(() => {
      device ??= Device(FOLDER);
    });
    device.resume(runs);
  },

  async request({ heading, body }) {
    const read = (start, end) =>
      body instanceof Blob ? new FileReaderSync().readAsArrayBuffer(body.slice(start, end)) : body.subarray(start, end);
    const length = body.size ?? body.length;
    const [status, headers, bytes] = await stored(() => plain(device.answer(JSON.stringify(heading), length, read)));
    return { status, headers: JSON.parse(headers), bytes };
  },

  hear: ({ run, progress, seconds }) => stored(() => device.hear(run, ...progress, seconds)),

  async finish({ run, outcome }) {
    await stored(() => device.finish(run, outcome));
    device.dismiss(run);
  },
};

/** What the lab should be doing. A run's call is sent only once. */
function labOrders() {
  const runs = plain(device.runs());
  const [id, stop] = runs[0] ?? [];
  const call = id && id !== begun ? plain(device.call(id)) : null;
  begun = id;
  return { id, stop, call, runs: runs.map(([each]) => each) };
}

// The page sends one task at a time.
self.onmessage = async ({ data: { task, details } }) => {
  try {
    const value = await tasks[task](details);
    postMessage({ done: { value }, lab: labOrders() }, value?.bytes ? [value.bytes.buffer] : []);
  } catch (error) {
    postMessage({ done: { error: String(error), fatal: task === "start" || Boolean(error.pyodide_fatal_error) } });
  }
};
