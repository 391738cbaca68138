// Starts the page-wide script. It is joined to input.js, handover.js, alert.js, address.js and lifeline.js.

function render({ model, el }) {
  const stop = new AbortController();
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  const tellDevice = () => {
    model.set("reduced_motion", reduced.matches);
    // In coarse steps, so that a resize seldom repaints the board.
    const tallest = Math.max(innerHeight - 66, 540) * Math.max(devicePixelRatio, 1);
    model.set("pixels", 64 * Math.ceil(Math.min(tallest, 1700) / 64));
    model.save_changes();
  };
  reduced.addEventListener("change", tellDevice, { signal: stop.signal });
  addEventListener("resize", tellDevice, { signal: stop.signal });
  tellDevice();

  const hosting = model.get("hosting");
  const lifeline = hosting.keys && watchKernel(model, hosting);
  model.on("msg:custom", (message) => {
    lifeline?.heard(message.address);
    const root = el.closest(".clue-app");
    if (!root) return;
    if (message.link) offerCopy(root, "link", sharedLink(hosting, message.link));
    if (message.code) offerCopy(root, "code for Game.from_code", message.code);
    if (message.copy) offerCopy(root, "link", message.copy, message.secret);
    if (message.visit) (hosting.keys ? location.assign(message.visit) : open(message.visit));
    if (message.download) download(message.download, message.text);
  });

  const start = () => {
    if (stop.signal.aborted) return;
    const root = el.closest(".clue-app");
    if (!root) return void setTimeout(start, 20);
    guardInput(root, stop.signal);
    listenForAlerts(root, stop.signal);
    const refocus = carryFocus(root, stop.signal);
    const tidy = () => {
      for (const canvas of root.querySelectorAll('canvas[tabindex="0"]')) canvas.tabIndex = -1;
      refocus();
    };
    // Buttons arrive one by one, so wait until the screen has settled.
    let pending;
    const observer = new MutationObserver(() => {
      clearTimeout(pending);
      pending = setTimeout(tidy, 40);
    });
    observer.observe(root, { childList: true, subtree: true });
    stop.signal.addEventListener("abort", () => observer.disconnect());
    tidy();
  };
  start();
  return () => stop.abort();
}

export default { render };
