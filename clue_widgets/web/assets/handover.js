// Gives the visitor a link, a code or a file.
const TOAST_MS = 10_000;

function element(name, className, textContent) {
  return Object.assign(document.createElement(name), { className, textContent });
}

// Built from the app's own query alone, so that a login token can never ride along.
// Binder drops what follows a #, so there the whole address goes in the query.
function sharedLink(hosting, address) {
  if (hosting.binder) return hosting.binder + encodeURIComponent(`?${address.replace("more=1#", "")}`);
  return `${location.origin}${hosting.path ?? location.pathname}?${address}`;
}

async function offerCopy(root, what, text, isSecret) {
  root.querySelector(".clue-toast")?.remove();
  const toast = root.appendChild(element("div", "clue-toast", ""));
  toast.setAttribute("role", "status");
  const label = toast.appendChild(element("label", "", ""));
  const words = label.appendChild(element("span", "", `Copy this ${what}:`));
  const field = Object.assign(label.appendChild(element("input", isSecret ? "clue-secret" : "", "")), { readOnly: true, value: text });
  toast.appendChild(element("button", "clue-close", "Close")).onclick = () => toast.remove();
  field.focus();
  field.select();
  // A page served over plain HTTP has no clipboard object.
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (!copied && !document.execCommand("copy")) return;
  words.textContent = `Copied this ${what}:`;
  setTimeout(() => toast.remove(), TOAST_MS);
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a", "", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
