// A slider through a game's actions. The arrow keys work from anywhere on the screen.
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

function render({ model, el }) {
  const stop = new AbortController();
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0 });
  slider.setAttribute("aria-label", "Timeline");
  slider.dataset.first = "";
  el.append(slider);

  const follow = () => Object.assign(slider, { max: model.get("last"), value: model.get("value") });
  const lead = () => {
    model.set("value", slider.valueAsNumber);
    model.save_changes();
  };
  slider.addEventListener("input", lead);
  document.addEventListener("keydown", (event) => {
    const ours = el.closest(".clue-app")?.contains(event.target) || event.target === document.body;
    const taken = event.target.closest("input, select, table");
    if (!(event.key in KEYS) || !ours || taken || event.altKey || !slider.offsetParent) return;
    event.preventDefault();
    slider.value = Math.min(Math.max(slider.valueAsNumber + KEYS[event.key], 0), model.get("last"));
    lead();
  }, { signal: stop.signal });
  model.on("change:value", follow);
  model.on("change:last", follow);
  follow();
  return () => stop.abort();
}

export default { render };
