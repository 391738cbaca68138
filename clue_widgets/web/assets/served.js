// Starts the light page for a match or a class, whose Python runs on the server.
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
    if (message.path !== undefined) {
      path = message.path;
      history.replaceState({ token }, "", `${server}join/${path}`);
    }
    if (message.parts) [hasConnected, root.inert, banner.textContent, document.title] = [true, false, "", message.title];
    show(message, message.answered === sent);
  },
  (refusal) => {
    root.inert = true;
    banner.textContent = refusal ?? banner.dataset[hasConnected ? "lost" : "blocked"];
  },
);

const show = mountPage((intent, value) => { sent += send({ type: "Click", do: intent, value }); });
