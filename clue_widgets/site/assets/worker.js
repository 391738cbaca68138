// Starts Python from the archives that the page sends, and then carries intents in and messages out.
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
const arrivals = {};
const [wasm, stdlib, ...archives] = ["wasm", "stdlib", "libraries", "game"].map((name) => new Promise((resolve) => { arrivals[name] = resolve; }));

// An archive is a line of JSON that lists its files, and then their bytes.
function unpack(FS, archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    FS.mkdirTree(`/site/${name}`.replace(/[^/]*$/, ""));
    FS.writeFile(`/site/${name}`, bytes.subarray(start, start += size), { canOwn: true });
  }
}

async function loadPython(scripts) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts.map((url) => import(url)))
    .catch((error) => fail(error instanceof TypeError ? "unfetched" : "unsupported")(error));
  // Pyodide is handed the two files that it would fetch, so nothing more can leave this worker.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (wanted) => new Response(await (`${wanted}`.endsWith(".wasm") ? wasm : stdlib), { headers });
  // It would only log that the browser cannot compile the first.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail("unsupported"));
  return loadPyodide({ indexURL: "/", createPyodideModule, lockFileContents: LOCK });
}

async function start({ scripts, link, address, kept }) {
  const pyodide = await loadPython(scripts).catch(fail("unsupported"));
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

onmessage = ({ data }) => (data.archive ? arrivals[data.archive](data.bytes) : start(data).catch(fail("stopped")));
