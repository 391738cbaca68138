// A panel as a widget. It is joined to morph.js and panel.js.
function render({ model, el }) {
  const send = (intent, value, file) => model.send([intent, value], undefined, file && [file]);
  const draw = mountPanel(el, model.get("attributes"), send);
  model.on("change:html", () => draw(model.get("html")));
  draw(model.get("html"));
}

export default { render };
