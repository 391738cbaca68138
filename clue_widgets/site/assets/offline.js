// Has the service worker store the site, and moves on to a new build when it has stored one.

// When the host says that the site is no more, its address goes back to whatever is there now.
async function leaveIfGone(registration, script) {
  const response = await fetch(script, { cache: "no-store" }).catch(() => {});
  if (![404, 410].includes(response?.status)) return;
  await registration.unregister();
  await caches.delete(`clue ${page}`);
}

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
    // An app on a home screen may stay open for weeks.
    const check = () => document.hidden || registration.update().catch(() => leaveIfGone(registration, script));
    document.addEventListener("visibilitychange", check);
    if (isStored) check();
  }, () => isStored || mention("online"));
}
