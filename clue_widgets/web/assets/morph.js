// Changes an element to match new HTML, and touches only what differs. So images are not decoded
// again, and focus, typed text and open details stay. Returns the elements that are new.
function morph(root, html) {
  const added = [];
  const identity = (node) => [node.nodeName, node.dataset?.key, node.dataset?.do].join(" ");

  const patch = (old, fresh) => {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeType === Node.TEXT_NODE) return void (old.data = fresh.data);
    for (const name of old.getAttributeNames()) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) === value) continue;
      old.setAttribute(name, value);
      // An input that has been used no longer follows its attribute.
      if (name === "value" && old.form?.querySelector("[data-fills]") && !old.matches(":focus, :active")) old.value = value;
    }
    patchChildren(old, fresh);
  };

  const patchChildren = (parent, source) => {
    let next = parent.firstChild;
    const dropUntil = (end) => {
      while (next !== end) {
        const gone = next;
        next = next.nextSibling;
        gone.remove();
      }
    };
    for (const fresh of [...source.childNodes]) {
      let match = next;
      while (match && identity(match) !== identity(fresh)) match = match.nextSibling;
      if (match) {
        dropUntil(match);
        patch(match, fresh);
        next = match.nextSibling;
      } else {
        parent.insertBefore(fresh, next);
        if (fresh.nodeType === Node.ELEMENT_NODE) added.push(fresh);
      }
    }
    dropUntil(null);
  };

  patchChildren(root, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  return added;
}
