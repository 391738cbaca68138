// HTML from the kernel, with clicks sent back. Focus survives each redraw.
const MOST_BYTES = 4_000_001;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A game played from a cell far below its widget must not pull the notebook away from that cell.
function inSight(app) {
  const box = app?.getBoundingClientRect();
  return box && box.bottom > 0 && box.top < innerHeight;
}

function render({ model, el }) {
  for (const [name, value] of Object.entries(model.get("attributes"))) el.setAttribute(name, value);
  const find = (value) => el.querySelector(`[data-do="${CSS.escape(value)}"]`);

  // A table is one stop for Tab, and the arrow keys move inside it.
  const focus = (target) => {
    const stop = target.closest("table")?.querySelector('[tabindex="0"]');
    if (stop) [stop.tabIndex, target.tabIndex] = [-1, 0];
    target.focus({ preventScroll: true });
  };

  const draw = () => {
    const held = el.contains(document.activeElement) && document.activeElement.dataset.do;
    const fresh = !el.firstChild;
    el.innerHTML = model.get("html");
    const eager = el.querySelector("input[data-focus]") ?? (!held && el.querySelector("[data-focus]"));
    if (eager) focus(eager);
    else if (held && find(held)) focus(find(held));
    const wanted = el.querySelector(fresh ? "[data-reveal]" : '[data-reveal="within"]');
    if (wanted?.dataset.reveal === "within") el.scrollTop = wanted.offsetTop;
    else if (wanted && inSight(el.closest(".clue-app"))) wanted.scrollIntoView({ block: "nearest" });
    else if (el.scrollTop && el.matches(".clue-record") && !el.matches(":hover, :focus")) el.scrollTop = 0;
  };

  el.addEventListener("click", (event) => {
    const target = event.target.closest("button[data-do]");
    if (target && target.getAttribute("aria-disabled") !== "true") model.send(target.dataset.do);
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    model.send(`${event.target.dataset.do}?${new URLSearchParams(new FormData(event.target))}`);
  });
  el.addEventListener("change", async ({ target }) => {
    if (!target.files?.length) return;
    // Send only enough of a huge file to be refused: all of it would break the connection.
    const bytes = await target.files[0].slice(0, MOST_BYTES).arrayBuffer();
    target.value = "";
    model.send("file", undefined, [bytes]);
  });
  el.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || !event.target.matches("table [data-do]")) return;
    event.preventDefault();
    const at = event.target.dataset.do.split(",").map((n, axis) => Number(n) + STEPS[event.key][axis]);
    const next = find(at.join(","));
    if (next) {
      focus(next);
      next.scrollIntoView({ block: "nearest" });
    }
  });
  model.on("change:html", draw);
  draw();
}

export default { render };
