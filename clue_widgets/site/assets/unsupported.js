// Written for browsers that are too old to read the page's other script.
window.addEventListener("load", function () {
  var banner = document.querySelector(".clue-lost");
  if (!window.hasStarted) banner.textContent = banner.getAttribute("data-unsupported");
});
