// HTML from Python, with clicks sent back. It needs morph.js.
const MOST_BYTES = 4_000_001;
const SETTLE_MS = 150;
const PRELOAD_MS = 300;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A game played from a cell below its widget must not pull the notebook away from that cell.
function inUse(app) {
  const box = app?.getBoundingClientRect();
  const focused = document.activeElement;
  return box && box.bottom > 0 && box.top < innerHeight && (focused === document.body || app.contains(focused));
}

// Returns the function that draws new HTML.
function mountPanel(el, attributes, send) {
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, value);
  const find = (value) => el.querySelector(`[data-do="${CSS.escape(value)}"]`);

  // A table is one stop for Tab, and the arrow keys move inside it.
  const focus = (target) => {
    const stop = target.closest("table")?.querySelector('[tabindex="0"]');
    if (stop) [stop.tabIndex, target.tabIndex] = [-1, 0];
    target.focus({ preventScroll: true });
  };

  // Other widgets may still be changing, so look again once the screen has settled.
  const reveal = (target) => {
    const scroll = () => inUse(target.closest(".clue-app")) && target.scrollIntoView({ block: "nearest" });
    requestAnimationFrame(scroll);
    setTimeout(scroll, SETTLE_MS);
  };

  // While these images are held, the browser need not read their SVG again.
  let preloaded;

  const draw = (html) => {
    const held = el.contains(document.activeElement) && document.activeElement;
    const added = morph(el, html);
    const fresh = (selector) => added.map((node) => (node.matches(selector) ? node : node.querySelector(selector))).find(Boolean);
    // When a form gives way to its result, a second Enter must not press anything.
    const lost = held && !held.isConnected && el.querySelector("section");
    const next = fresh("[data-focus]") ?? lost;
    if (next) focus(next);
    else if (held && held.isConnected && held.closest("table")) focus(held);
    const wanted = fresh('[data-reveal=""]');
    if (wanted) reveal(wanted);
    fresh("[data-alert]")?.dispatchEvent(new Event("clue-alert", { bubbles: true }));
    const soon = fresh("template[data-preload]");
    if (soon) setTimeout(() => { preloaded = document.importNode(soon.content, true); }, PRELOAD_MS);
    const cited = el.querySelector('[data-reveal="within"]');
    if (cited) el.scrollTop = cited.offsetTop;
    else if (el.matches(".clue-record:not(:hover, :focus)") && scrolled) el.scrollTop = 0;
  };

  // Reading the position while drawing would lay the page out once for each panel.
  let scrolled = false;
  el.addEventListener("scroll", () => { scrolled = el.scrollTop > 0; });
  el.addEventListener("click", (event) => {
    const target = event.target.closest("button[data-do]");
    if (target && target.getAttribute("aria-disabled") !== "true") send(target.dataset.do, "");
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target.dataset.do, `${new URLSearchParams(new FormData(event.target))}`);
  });
  // A slider writes its percentage into a field, and sends the form when it is let go, moved or not.
  for (const type of ["input", "change", "pointerup"]) {
    el.addEventListener(type, ({ target }) => {
      if (!target.dataset.fills) return;
      target.form[target.dataset.fills].value = `${target.value}%`;
      if (type !== "input") target.form.requestSubmit();
    });
  }
  el.addEventListener("change", async ({ target }) => {
    if (!target.files?.length) return;
    // Send only enough of a huge file to be refused: all of it would break the connection.
    const bytes = await target.files[0].slice(0, MOST_BYTES).arrayBuffer();
    target.value = "";
    send(target.dataset.do, "", bytes);
  });
  el.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || !event.target.matches("table [data-do]")) return;
    event.preventDefault();
    const at = event.target.dataset.do.split(/[:,]/).slice(1).map((n, axis) => Number(n) + STEPS[event.key][axis]);
    const next = find(`cell:${at}`);
    if (next) {
      focus(next);
      next.scrollIntoView({ block: "nearest" });
    }
  });
  return draw;
}
