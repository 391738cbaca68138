// Fetches Python's archives and unzips them. The page does it, so that the worker can start meanwhile.

// A download is stored for the service worker, which would otherwise fetch it a second time.
async function unzipped(url, onBytes) {
  const cache = await window.caches?.open(`clue ${page}`).catch(() => {});
  const stored = await cache?.match(url);
  const response = stored ?? await fetch(url);
  if (!response.ok) throw new Error(`${url} has status ${response.status}`);
  const copy = stored ? null : response.clone();
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  // Gzip has a checksum, so a login page or half a file fails here, and is not kept.
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer().catch(async (error) => {
    await cache?.delete(url);
    throw error;
  });
  if (copy) await cache?.put(url, copy).catch(() => {});
  return bytes;
}

// In the order in which the worker needs them.
async function fetchArchives(paths, onBytes, onArchive) {
  for (const name of ["wasm", "stdlib", "libraries", "game"]) onArchive(name, await unzipped(paths[name], onBytes));
}
