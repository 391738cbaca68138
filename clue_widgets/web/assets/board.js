// The light page's board: the floor as an image, and over it an SVG of all that changes.

function mountBoard(el, send) {
  const floorImage = Object.assign(element("img", "clue-layer", ""), { alt: "" });
  const top = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  top.setAttribute("class", "clue-layer");
  top.setAttribute("aria-hidden", "true");
  el.append(floorImage, top);
  let floor, picture, hover, placed;

  const placeAt = ([x, y]) => Object.entries({ ...floor.rooms, ...floor.squares })
    .find(([, [left, up, width, height]]) => x >= left && x < left + width && y >= up && y < up + height)?.[0];
  const pointedAt = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(top.getScreenCTM().inverse());
    return placeAt([x, y]);
  };
  // An edition may name a card "constructor".
  const own = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);
  const at = ([x, y]) => `translate(${x}px, ${y}px)`;

  const paintGlow = () => {
    const lit = picture.lit.map((place) => {
      const [x, y, width, height] = own(floor.rooms, place) ?? floor.squares[place];
      const [kind, inset] = own(floor.rooms, place) ? ["room", 4] : ["square", 5];
      return `<rect class="clue-lit-${kind}" x="${x + inset}" y="${y + inset}" width="${width - 2 * inset}" height="${height - 2 * inset}"/>`;
    });
    const preview = own(picture.previews, hover);
    const path = preview ?? picture.path;
    const [cx, cy] = path.at(-1) ?? [];
    const trail = (kind) => `<g class="clue-${kind}"><polyline points="${path.join(" ")}"/><circle cx="${cx}" cy="${cy}" r="7"/></g>`;
    top.firstChild.innerHTML = lit.join("") + (path.length ? trail("trail-edge") + trail("trail") : "");
    el.classList.toggle("clue-pointing", Boolean(preview));
  };

  // A token that stands where its walk began goes that way. Any other piece goes straight.
  const travel = (sprite, name, from, to) => {
    const [origin, walk] = own(picture.walks, name) ?? [];
    const points = [from, ...(origin && placeAt(from) === origin ? walk : []), to];
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    sprite.animate(points.map((point) => ({ transform: at(point) })), picture.seconds * 1000);
  };

  const paintPieces = () => {
    top.children[1].innerHTML = picture.dice.map(([face, point]) => `<g style="transform: ${at(point)}">${floor.sprites[face]}</g>`).join("");
    for (const [name, point] of Object.entries(picture.pieces)) {
      if (!placed.has(name)) {
        top.insertAdjacentHTML("beforeend", `<g><circle class="clue-halo" r="23"/>${floor.sprites[name]}</g>`);
        placed.set(name, { sprite: top.lastChild, point });
      }
      const piece = placed.get(name);
      const active = name === picture.active;
      if (active && piece.sprite !== top.lastChild) top.append(piece.sprite);
      piece.sprite.classList.toggle("clue-active", active);
      piece.sprite.style.transform = at(point);
      if (at(point) !== at(piece.point)) travel(piece.sprite, name, piece.point, point);
      piece.point = point;
    }
  };

  top.addEventListener("click", (event) => {
    const place = pointedAt(event);
    if (picture.do && place) send(picture.do, place);
  });
  const pointAt = (place) => {
    if (place === hover) return;
    hover = place;
    paintGlow();
  };
  top.addEventListener("pointermove", (event) => event.pointerType === "mouse" && pointAt(pointedAt(event)));
  top.addEventListener("pointerleave", () => pointAt(undefined));

  return (latest, latestFloor) => {
    picture = latest;
    if (floor !== latestFloor) {
      [floor, placed] = [latestFloor, new Map()];
      [floorImage.width, floorImage.height] = floor.size;
      floorImage.src = `data:image/svg+xml,${encodeURIComponent(floor.svg)}`;
      top.setAttribute("viewBox", `0 0 ${floor.size.join(" ")}`);
      top.innerHTML = "<g></g><g></g>";
    }
    paintGlow();
    paintPieces();
  };
}
