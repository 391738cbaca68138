// The light page. It knows no rule and no wording: it shows what Python sends.
const root = document.querySelector("main");
const banner = document.querySelector(".clue-lost");

// Returns the function that shows a message. `settled` is whether every intent has been answered.
function mountPage(send) {
  const applyPatch = mountTree(root, send);
  const refocus = carryFocus(root);
  guardInput(root);
  listenForAlerts(root);
  return (message, settled) => {
    if (message.copy) offerCopy(root, "link", message.copy, message.secret);
    if (message.download) download(message.download, message.text);
    if (!message.parts) return;
    applyPatch(message, settled);
    refocus();
  };
}
