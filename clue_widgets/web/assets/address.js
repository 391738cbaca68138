// Changes what the address bar shows.

// Changing the address is slow, so the frame that shows the change goes first.
function afterPaint(write) {
  if (document.hidden) write();
  else requestAnimationFrame(() => setTimeout(write));
}

function writeAddress(url) {
  clearTimeout(writeAddress.retry);
  try {
    history.replaceState(history.state, "", url);
  } catch {
    writeAddress.retry = setTimeout(writeAddress, 1000, url); // Safari limits how often an address may change.
  }
}
