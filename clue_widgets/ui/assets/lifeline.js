// Keeps the game in the page's address, and offers to resume from it if the kernel goes away.
const PING_MS = 4000;
const PATIENCE_MS = 8000;

function watchKernel(model, hosting) {
  let address = null;
  let unansweredSince = null;
  let banner = null;

  const writeLatest = () => {
    const others = [...new URLSearchParams(location.search)].filter(([key]) => !hosting.keys.includes(key));
    const [query, fragment] = address.split("#");
    const search = [query, new URLSearchParams(others).toString()].filter(Boolean).join("&");
    writeAddress(`${location.pathname}${search && "?"}${search}${fragment ? `#${fragment}` : ""}`);
  };

  const warn = () => {
    banner = element("div", "clue-theme clue-lost", "");
    banner.setAttribute("role", "alert");
    banner.append(element("p", "", "The connection to the game is lost. Your place is kept in this page’s address."));
    const resume = banner.appendChild(element("button", "", "Resume"));
    resume.onclick = () => location.reload();
    if (hosting.binder && address) {
      banner.appendChild(element("a", "", "Resume on a new Binder")).href = sharedLink(hosting, address);
    }
    document.body.append(banner);
    resume.focus();
  };

  const ping = (message) => {
    if (unansweredSince && Date.now() - unansweredSince > PATIENCE_MS && !banner) warn();
    unansweredSince ??= Date.now();
    try {
      model.send(message);
    } catch {
      // A dead kernel may refuse even the attempt, and then it never answers.
    }
  };
  ping(`hello${location.hash}`);
  addEventListener("hashchange", () => location.reload());
  setInterval(() => ping("ping"), PING_MS);

  return {
    heard(latest) {
      unansweredSince = null;
      banner?.remove();
      banner = null;
      if (typeof latest === "string") {
        address = latest;
        afterPaint(writeLatest);
      }
    },
  };
}
