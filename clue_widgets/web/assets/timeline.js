// A slider through a game's actions. The arrow keys work from anywhere on the screen.
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

function mountTimeline(el, lead, signal) {
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0 });
  slider.setAttribute("aria-label", "Timeline");
  slider.dataset.first = "";
  el.append(slider);

  slider.addEventListener("input", () => lead(slider.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const ours = el.closest(".clue-app")?.contains(event.target) || event.target === document.body;
    const taken = event.target.closest("input, select, table");
    if (!(event.key in KEYS) || !ours || taken || event.altKey || !slider.offsetParent) return;
    event.preventDefault();
    slider.value = Math.min(Math.max(slider.valueAsNumber + KEYS[event.key], 0), slider.max);
    lead(slider.valueAsNumber);
  }, { signal });
  return (value, last) => Object.assign(slider, { max: last, value });
}
