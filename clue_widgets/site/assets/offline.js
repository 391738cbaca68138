// Has the service worker store the site, and moves on to a new build when it has stored one.

function storeSite(script) {
  const workers = navigator.serviceWorker;
  if (!workers) return mention("online");
  let isStored = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (!isStored) mention("offline");
    else if (!navigator.userActivation?.hasBeenActive) location.reload();
    else tell("newer", button(news.dataset.reload, () => location.reload()), button(news.dataset.close, () => tell()));
    isStored = true;
  });
  workers.register(script, { updateViaCache: "none" }).then((registration) => {
    // An app on a home screen may stay open for weeks. With no network, it asks another time.
    const check = () => document.hidden || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", check);
    if (isStored) check();
  }, () => isStored || mention("online"));
}
