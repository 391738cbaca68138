// Keeps the game in the page's address, and offers to resume from it if the kernel goes away.
const PING_MS = 4000;
const PATIENCE_MS = 8000;

function watchKernel(model, site) {
  let query = null;
  let unansweredSince = null;
  let banner = null;

  const writeAddress = () => {
    const others = [...new URLSearchParams(location.search)].filter(([key]) => !site.keys.includes(key));
    const search = [query, new URLSearchParams(others).toString()].filter(Boolean).join("&");
    try {
      history.replaceState(history.state, "", `?${search}`);
    } catch {
      setTimeout(writeAddress, 1000); // Safari limits how often an address may change.
    }
  };

  const warn = () => {
    banner = element("div", "clue-theme clue-lost", "");
    banner.setAttribute("role", "alert");
    banner.append(element("p", "", "The connection to the game is lost. Your place is kept in this page’s address."));
    const resume = banner.appendChild(element("button", "", "Resume"));
    resume.onclick = () => location.reload();
    if (site.binder && query) {
      banner.appendChild(element("a", "", "Resume on a new Binder")).href = sharedLink(site, query);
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
  ping("hello");
  setInterval(() => ping("ping"), PING_MS);

  return {
    heard(address) {
      unansweredSince = null;
      banner?.remove();
      banner = null;
      if (address) {
        query = address;
        writeAddress();
      }
    },
  };
}
