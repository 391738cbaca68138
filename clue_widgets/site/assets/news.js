// What the site has to say for itself: how far Python has loaded, what has failed, and what is stored.
const NEWS_MS = 6000;
const news = document.querySelector(".clue-news");
let fading;

function button(label, onclick) {
  return Object.assign(element("button", "", label), { onclick });
}

// With nothing to say, it goes away.
function tell(name, ...controls) {
  fading = clearTimeout(fading);
  news.replaceChildren(...(name ? [element("span", "", news.dataset[name]), ...controls] : []));
}

function mention(name) {
  tell(name);
  fading = setTimeout(tell, NEWS_MS);
}

// A mention lies over the top of the screen, so it gives way to whoever starts to play.
root.addEventListener("click", () => fading && tell());

function tellProgress(name, share) {
  if (news.firstChild?.textContent !== news.dataset[name]) {
    tell(name, document.createElement("progress"));
    news.lastChild.setAttribute("aria-label", news.dataset[name]);
  }
  news.lastChild.value = share;
}

function tellFailure(name) {
  tell();
  root.inert = true;
  banner.replaceChildren(element("p", "", banner.dataset[name]));
  if (name === "unfetched" || name === "stopped") banner.append(button(banner.dataset.retry, () => location.reload()));
}
