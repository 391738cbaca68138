// Fetches Python, starts it, and then carries intents in and messages out.
// LOCK, which tells Pyodide its own version, is put before this text.
const IMPORTS = `
import gc, sys
sys.path.append("/site")
gc.disable()  # Modules live for good, so looking for garbage among them is time lost.
from clue_widgets.site.front_end import WorkerFrontEnd
gc.freeze()
gc.enable()
`;
const post = (message) => postMessage(JSON.stringify(message));
const fail = (failed) => (error) => {
  console.error(error);
  post({ failed });
  return new Promise(() => {});
};
const download = fetch.bind(self);
let fetched = 0;

// A download is stored for the service worker, which would otherwise fetch it a second time.
async function unzipped(url, cache) {
  const stored = await cache?.match(url);
  const response = stored ?? await download(url);
  if (!response.ok) throw new Error(`${url} has status ${response.status}`);
  const copy = stored ? null : response.clone();
  const counter = new TransformStream({
    transform(chunk, next) {
      post({ fetched: fetched += chunk.length });
      next.enqueue(chunk);
    },
  });
  // Gzip has a checksum, so a login page or half a file fails here, and is not kept.
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer().catch(async (error) => {
    await cache?.delete(url);
    throw error;
  });
  if (copy) await cache?.put(url, copy).catch(() => {});
  return bytes;
}

// An archive is a line of JSON that lists its files, and then their bytes.
function unpack(FS, archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    FS.mkdirTree(`/site/${name}`.replace(/[^/]*$/, ""));
    FS.writeFile(`/site/${name}`, bytes.subarray(start, start += size), { canOwn: true });
  }
}

async function loadPython(url, wasm, stdlib) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import(url("pyodide")), import(url("module"))])
    .catch((error) => fail(error instanceof TypeError ? "unfetched" : "unsupported")(error));
  // Pyodide is handed the two files that it would fetch, so nothing more can leave this worker.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (wanted) => new Response(await (`${wanted}`.endsWith(".wasm") ? wasm : stdlib), { headers });
  // It would only log that the browser cannot compile the first.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail("unsupported"));
  return loadPyodide({ indexURL: "/", createPyodideModule, lockFileContents: LOCK });
}

async function start({ page, link, paths, address, kept }) {
  const url = (name) => new URL(paths[name], page).href;
  const cache = await self.caches?.open(`clue ${page}`).catch(() => {});
  const [wasm, stdlib, ...archives] = ["wasm", "stdlib", "libraries", "game"].map((name) => unzipped(url(name), cache).catch(fail("unfetched")));
  const pyodide = await loadPython(url, wasm, stdlib).catch(fail("unsupported"));
  post({ started: 0.5 });
  for (const archive of archives) unpack(pyodide.FS, await archive);
  pyodide.runPython(IMPORTS);
  post({ started: 0.9 });
  const frontEnd = pyodide.globals.get("WorkerFrontEnd")((text) => postMessage(text), link);
  frontEnd.open(address, pyodide.toPy(kept));
  onmessage = ({ data: [intent, value, file] }) => {
    const bytes = pyodide.toPy(new Uint8Array(file ?? 0));
    frontEnd.receive(intent, value, bytes);
    bytes.destroy();
  };
}

onmessage = ({ data }) => start(data).catch(fail("stopped"));
