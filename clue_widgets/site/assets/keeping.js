// Keeps the screen's address in the address bar and, for when the tab is closed, in the browser.

// Some hosts drop the slash after a folder's name, without which no file of the site is found.
if (!/(\/|\.html)$/.test(location.pathname)) {
  writeAddress(`${location.pathname.replace(/\/index$/, "")}/${location.search}${location.hash}`);
  for (const link of document.querySelectorAll("link")) link.replaceWith(link.cloneNode());
}
const page = new URL(".", location).href;
// Other sites may share the origin, so the key has the folder in it.
const KEPT = `clue-kept ${new URL(page).pathname}`;
const MOST_OF_A_KIND = 4;
let [latest, isWritten, canKeep] = [null, true, true];

// Each is [kind of screen, address], and the newest is first.
function keptScreens() {
  try {
    return JSON.parse(localStorage.getItem(KEPT) ?? "[]").map(([showing, address]) => [`${showing}`, `${address}`]);
  } catch {
    return [];
  }
}

const keptAtFirst = keptScreens();
// A tab replaces only the addresses that it has read or written, never another tab's later work.
let replaceable = keptAtFirst;

function withLatest(showing, address) {
  const isReplaced = (entry) => replaceable.some((known) => `${known}` === `${entry}`);
  const stored = keptScreens();
  const others = stored.filter((entry) => entry[0] === showing && !isReplaced(entry)).slice(0, MOST_OF_A_KIND - 1);
  replaceable = [[showing, address], ...replaceable.filter(([kind]) => kind !== showing)];
  return [[showing, address], ...stored.filter((entry) => entry[0] !== showing || others.includes(entry))];
}

function writeLatest() {
  if (isWritten) return;
  isWritten = true;
  const { showing, address } = latest;
  try {
    localStorage.setItem(KEPT, JSON.stringify(withLatest(showing, address)));
  } catch {
    if (canKeep) mention("unkept");
    canKeep = false;
  }
  writeAddress(`${location.pathname}${address && "?"}${address}`);
}

function keep(message) {
  if (message.address === latest?.address) return;
  // The address of a screen that is being left must not be skipped.
  if (message.showing !== latest?.showing) writeLatest();
  latest = message;
  isWritten = false;
  afterPaint(writeLatest);
}

// A tab can be hidden or closed before its next frame.
document.addEventListener("visibilitychange", writeLatest);
addEventListener("pagehide", writeLatest);
