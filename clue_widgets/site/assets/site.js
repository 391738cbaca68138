// Starts the light page for a site, whose Python runs in a worker.
const files = JSON.parse(root.dataset.files);
// One intent is with Python at a time. The rest wait here, as do those made while it loads.
const waiting = [];
let [worker, sent, answered, isReady] = [null, 0, 0, false];
let [fetched, started, hasFailed] = [0, 0, false];

function sendNext() {
  if (isReady && answered === sent && waiting.length) {
    worker.postMessage(waiting.shift());
    sent += 1;
  }
  root.classList.toggle("clue-busy", answered < sent || waiting.length > 0);
}

const show = mountPage((intent, value, file) => {
  // Of a slider's many positions, only the last is wanted. So is one of some impatient presses.
  if (waiting.at(-1)?.[0] === intent && (intent === "moment" || !isReady)) waiting.pop();
  waiting.push([intent, value, file]);
  sendNext();
});

// Until Python can answer, the last button that was pressed shows that it was heard.
root.addEventListener("click", ({ target }) => {
  if (isReady || !target.closest("button")) return;
  root.querySelector(".clue-heard")?.classList.remove("clue-heard");
  target.closest("button").classList.add("clue-heard");
});

function fail(reason) {
  if (hasFailed) return;
  hasFailed = true;
  worker.terminate();
  tellFailure(reason);
  // The stored build may have lost a file that the host no longer has.
  if (!isReady && navigator.serviceWorker?.controller) storeSite(files.offline);
}

function progress(moreBytes) {
  const share = (fetched += moreBytes) / files.bytes;
  if (!hasFailed) tellProgress(share < 1 ? "fetching" : "starting", 0.7 * share + 0.3 * started);
}

function receive(message) {
  if (message.failed) fail(message.failed);
  if (message.started) {
    started = message.started;
    progress(0);
  }
  if (message.showing) keep(message);
  if (message.parts && !isReady) {
    isReady = true;
    root.classList.remove("clue-loading", "clue-elsewhere");
    tell();
    storeSite(files.offline);
  }
  answered = message.answered ?? answered;
  show(message, answered === sent && !waiting.length);
  sendNext();
}

function startPython() {
  const address = location.search.slice(1) + location.hash;
  // Where another screen is on its way, only the start screen's picture is shown.
  const [lastShowing, lastAddress] = keptAtFirst[0] ?? ["start", ""];
  root.classList.toggle("clue-elsewhere", lastShowing !== "start" || !["", lastAddress].includes(address));
  progress(0);
  worker = new Worker(files.paths.worker, { type: "module" });
  worker.onmessage = ({ data }) => receive(JSON.parse(data));
  // A script that could not be fetched gives an error with no message.
  worker.onerror = ({ message }) => fail(isReady ? "stopped" : message ? "unsupported" : "unfetched");
  worker.postMessage({
    scripts: [files.paths.pyodide, files.paths.module].map((path) => new URL(path, page).href),
    link: location.origin + location.pathname,
    address,
    kept: keptAtFirst.map(([, each]) => each),
  });
  fetchArchives(files.paths, progress, (archive, bytes) => worker.postMessage({ archive, bytes }, [bytes])).catch((error) => {
    console.error(error);
    fail("unfetched");
  });
}

root.classList.add("clue-loading");
show(JSON.parse(root.dataset.start), true);
delete root.dataset.start;
addEventListener("hashchange", () => location.reload());
if (location.protocol === "file:") tellFailure("unserved");
else if (window.WebAssembly && window.Worker && window.DecompressionStream) startPython();
else tellFailure("unsupported");
window.hasStarted = true;
