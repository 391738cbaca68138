// Starts the light page. It knows no rule and no wording: it shows what the server sends.
const root = document.querySelector("main");
const banner = document.querySelector(".clue-lost");
const [, folder, firstPath] = location.pathname.match(/^(.*\/)join(?:\/(.*))?$/);
const server = location.origin + folder;

// A secret that this browser keeps, and that holds its seats on this server.
function ownToken() {
  const key = `clue-token ${folder}`;
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!localStorage[key]) localStorage[key] = fresh;
    return localStorage[key];
  } catch {
    return history.state?.token ?? fresh; // With storage turned off, it lasts as long as the tab.
  }
}

const token = ownToken();
// The token of a teacher's link follows the #. The path that the server sends back takes it out of sight.
let path = (firstPath ?? "") + (["new", "class"].includes(firstPath) ? location.search : "") + location.hash;
addEventListener("hashchange", () => location.reload());
let [sent, hasConnected] = [0, false];

const send = connect(
  `${server.replace("http", "ws")}join/socket`,
  () => {
    sent = 0;
    return { type: "Hello", token, server, path, permit: root.dataset.permit };
  },
  (message) => {
    if (message.copy) offerCopy(root, "link", message.copy, message.secret);
    if (message.download) download(message.download, message.text);
    if (message.path !== undefined) {
      path = message.path;
      history.replaceState({ token }, "", `${server}join/${path}`);
    }
    if (!message.parts) return;
    [hasConnected, root.inert, banner.textContent, document.title] = [true, false, "", message.title];
    applyPatch(message, message.answered === sent);
    refocus();
  },
  (refusal) => {
    root.inert = true;
    banner.textContent = refusal ?? banner.dataset[hasConnected ? "lost" : "blocked"];
  },
);

const applyPatch = mountTree(root, (intent, value) => { sent += send({ type: "Click", do: intent, value }); });
const refocus = carryFocus(root);
guardInput(root);
listenForAlerts(root);
