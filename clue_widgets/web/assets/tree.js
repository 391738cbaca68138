// Keeps the light page in step with patches. Its elements have the classes that ipywidgets gives
// its own, so that one stylesheet serves both front ends.

const prefixed = (classes) => classes.split(" ").filter(Boolean).map((name) => `clue-${name}`).join(" ");

function mountField(el, part, send) {
  const own = { list: "widget-dropdown", tick: "widget-checkbox", text: "widget-text" }[part.kind];
  const label = element("label", part.kind === "tick" ? "" : "widget-label", "");
  const input = element(part.kind === "list" ? "select" : "input", "", "");
  label.htmlFor = input.id = `clue-field-${mountField.count = (mountField.count ?? 0) + 1}`;
  label.append(part.label);
  el.append(label, input);
  if (part.kind === "tick") label.prepend(Object.assign(input, { type: "checkbox" }));
  input.onchange = () => send(part.do, part.kind === "tick" ? (input.checked ? "on" : "") : input.value);
  // Text is sent when it is finished. Until then, no patch may write over it.
  let isTyping = false;
  for (const type of ["input", "change", "blur"]) input.addEventListener(type, () => { isTyping = type === "input"; });
  let options = "[]";
  return (latest) => {
    part = latest;
    el.className = `jupyter-widgets widget-inline-hbox ${own} ${prefixed(part.classes)}`;
    if (options !== (options = JSON.stringify(part.options))) {
      input.replaceChildren(...part.options.map(([value, text]) => new Option(text, value)));
    }
    input.disabled = !part.do;
    if (part.kind === "text") input.placeholder = part.placeholder;
    if (part.kind === "tick") input.checked = Boolean(part.value);
    else if (!isTyping && input.value !== part.value) input.value = part.value;
  };
}

// Returns the function that applies a patch. `settled` is whether every intent has been answered.
function mountTree(root, send) {
  let nodes = new Map();
  let floor;
  const images = {};

  const mount = (part, key) => {
    const el = key === "/app" ? root : document.createElement(part.is === "button" ? "button" : "div");
    const node = { el, stop: new AbortController() };
    const dress = (own) => { el.className = `${own} ${prefixed(node.part.classes)}`; };
    if (part.is === "box") {
      node.show = () => el === root || dress("jupyter-widgets widget-box");
    } else if (part.is === "panel") {
      const draw = mountPanel(el, part.attributes, send);
      node.show = () => {
        dress("clue-panel");
        draw(node.part.html.replace(/ src="#(\d+)"/g, (_, number) => ` src="${images[number]}"`));
      };
    } else if (part.is === "button") {
      el.onclick = () => send(node.part.do, "");
      node.show = () => {
        dress("jupyter-widgets jupyter-button");
        Object.assign(el, { textContent: node.part.label, disabled: !node.part.do });
      };
    } else if (part.is === "board") {
      el.className = "jupyter-widgets clue-layers";
      const draw = mountBoard(el, send);
      node.show = () => draw(node.part, floor);
    } else if (part.kind === "slider") {
      const draw = mountTimeline(el, (value) => send(node.part.do, `${value}`), node.stop.signal);
      el.className = prefixed(part.classes);
      node.show = () => draw(node.part.value, node.part.last);
    } else {
      const draw = mountField(el, part, send);
      node.show = () => draw(node.part);
    }
    return node;
  };

  // Moving an element that stays would take the focus from it.
  const arrange = (el, children) => {
    for (const child of [...el.children]) {
      if (!children.includes(child) && !child.matches(".clue-toast")) child.remove();
    }
    children.forEach((child, place) => el.children[place] === child || el.insertBefore(child, el.children[place] ?? null));
  };

  return (patch, settled) => {
    Object.assign(images, patch.images);
    floor = patch.floor ?? floor;
    const [before, due] = [nodes, []];
    nodes = new Map();
    const visit = (key) => {
      const fresh = patch.parts[key];
      const node = before.get(key) ?? mount(fresh, key);
      nodes.set(key, Object.assign(node, { part: fresh ?? node.part }));
      // A field keeps what was entered until Python has answered, and then shows its answer.
      if (node.part.is === "field" ? settled || !before.has(key) : fresh) due.push(node);
      const children = node.part.children?.map(visit);
      if (children && fresh) arrange(node.el, children);
      return node.el;
    };
    const screen = root.lastElementChild;
    visit("/app");
    if (screen && !screen.isConnected) scrollTo(0, 0);
    for (const [key, node] of before) if (!nodes.has(key)) node.stop.abort();
    for (const node of due) node.show();
  };
}
