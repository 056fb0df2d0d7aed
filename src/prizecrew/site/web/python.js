// Starting Python in a worker, with Prize Crew and its libraries.

const PACKAGES = "/packages";
const YOUNG_OBJECTS = 100_000;

const there = (path) => new URL(path, import.meta.url).href;

async function fetched(url) {
  const response = await fetch(url, { cache: "force-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** It holds up the worker, which is how Python in mid-call can wait for the network or the page. */
export function waitFor(url, responseType) {
  const request = Object.assign(new XMLHttpRequest(), { responseType });
  request.open("GET", there(url), false);
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/** A bundle is a line of JSON, with each file's path and length, and then the files. That line is all in the first of
 *  its `pieces`. */
function unpack(FS, pieces) {
  const source = pieces[Symbol.iterator]();
  let piece = source.next().value;
  const line = piece.indexOf(10) + 1;
  const listing = JSON.parse(new TextDecoder().decode(piece.subarray(0, line)));
  piece = piece.subarray(line);
  const folders = new Set();
  for (const [name, length] of listing) {
    const content = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      if (!piece.length) piece = source.next().value;
      const part = piece.subarray(0, length - filled);
      content.set(part, filled);
      [filled, piece] = [filled + part.length, piece.subarray(part.length)];
    }
    const path = `${PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, content, { canOwn: true });
  }
}

function* copied(pieces) {
  for (const piece of pieces) {
    yield piece.toJs();
    piece.destroy();
  }
}

/** `parts` has the addresses that the build chose. */
export async function startPython({ runtime, atOnce, onDemand }) {
  const inflated = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  const packages = Promise.all(atOnce.map((bundle) => fetched(there(bundle)).then(inflated)));
  const machine = fetched(there(`${runtime}/pyodide.asm.wasm`)).then(async (response) =>
    // Only what is streamed is kept compiled for the next visit, but some hosts do not know this type.
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()),
  );
  const standard = fetched(there(`${runtime}/library.zip`)).then((response) => response.blob());
  const modules = ["pyodide.js", "pyodide.asm.js", "lock.js"].map((name) => import(there(`${runtime}/${name}`)));
  const [{ loadPyodide }, { default: createPyodideModule }, { default: lockFileContents }, compiled, zip, unpacked] =
    await Promise.all([...modules, machine, standard, packages]);

  // Pyodide would fetch its own WebAssembly later, and wait for ever if that failed. It is given what is compiled.
  const [realFetch, stdLibURL] = [fetch, URL.createObjectURL(zip)];
  globalThis.fetch = (url, ...rest) => (/\.wasm$/.test(url) ? Promise.resolve(null) : realFetch(url, ...rest));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  const python = await loadPyodide({
    indexURL: there(`${runtime}/`),
    createPyodideModule,
    lockFileContents,
    stdLibURL,
    fsInit(FS) {
      for (const bundle of unpacked.splice(0)) unpack(FS, [new Uint8Array(bundle)]);
    },
    env: { PYTHONPATH: PACKAGES, PYDANTIC_DISABLE_PLUGINS: "1" },
  });
  URL.revokeObjectURL(stdLibURL);
  // Imports make many objects and little rubbish, so looking for it less often starts the app much sooner.
  python.pyimport("gc").set_threshold(YOUNG_OBJECTS);
  python.pyimport("prizecrew.site.bundles").fetch_on_demand(
    onDemand,
    (bundle) => waitFor(bundle, "arraybuffer"),
    (pieces) => unpack(python.FS, copied(pieces)),
  );
  return python;
}
