// Guards on the mouse, touch and keys, and where the keyboard's focus goes next.

function guardInput(root, signal) {
  const intercept = (type, when, cancel = false) =>
    root.addEventListener(type, (event) => {
      if (!when(event)) return;
      event.stopPropagation();
      if (cancel) event.preventDefault();
    }, { capture: true, passive: !cancel, signal });
  const onCanvas = (event) => event.target.tagName === "CANVAS";
  const repeatable = (event) => event.target.closest(".clue-sheet, .clue-repeatable, input, select, summary");

  // The canvas would swallow scrolling and Tab, and turn a tap into a touch with no click.
  for (const type of ["wheel", "touchstart", "touchmove", "touchend", "touchcancel", "keydown"]) {
    intercept(type, onCanvas);
  }
  intercept("mouseup", onCanvas);
  // A tap is followed by a mouse move, which would leave a path on the board as if hovering.
  let finger = false;
  for (const type of ["pointerdown", "pointermove"]) {
    root.addEventListener(type, (event) => { finger = event.pointerType === "touch"; }, { capture: true, signal });
  }
  intercept("mousemove", (event) => finger && onCanvas(event));
  // The second half of a double click would land on whatever has replaced the first's target.
  intercept("mousedown", (event) => onCanvas(event) && (event.button !== 0 || event.detail > 1));
  intercept("click", (event) => event.detail > 1 && !repeatable(event), true);
  intercept("keydown", (event) => event.repeat && event.key === "Enter", true);
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") root.querySelector('.clue-overlay [data-do="close"], .clue-toast button')?.click();
    if (event.key === "Escape") root.querySelector(".clue-said .clue-close")?.click();
  }, { signal });
  // In JupyterLab, keys pressed in the app are not notebook shortcuts.
  root.dataset.lmSuppressShortcuts = "true";
}

// When the focused control goes away, focus moves on to the next thing to do.
function carryFocus(root, signal) {
  let last = null;
  root.addEventListener("focusin", (event) => { last = event.target; }, { signal });
  document.addEventListener("focusin", (event) => {
    if (!root.contains(event.target)) last = null;
  }, { signal });
  return () => {
    if (!last) return;
    const gone = !last.isConnected || last.disabled || !last.offsetParent;
    if (!gone && !last.matches(".clue-status, canvas")) return;
    const next = ["[data-first]", ".clue-primary:enabled", ".clue-actions button:enabled", ".clue-status"]
      .flatMap((selector) => [...root.querySelectorAll(selector)])
      .find((element) => element.offsetParent);
    if (next && next !== document.activeElement) next.focus({ preventScroll: true });
  };
}
