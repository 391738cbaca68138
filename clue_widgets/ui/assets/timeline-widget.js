// The timeline as a widget. It is joined to timeline.js.
function render({ model, el }) {
  const stop = new AbortController();
  const lead = (value) => {
    model.set("value", value);
    model.save_changes();
  };
  const draw = mountTimeline(el, lead, stop.signal);
  const follow = () => draw(model.get("value"), model.get("last"));
  model.on("change:value", follow);
  model.on("change:last", follow);
  follow();
  return () => stop.abort();
}

export default { render };
