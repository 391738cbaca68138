// Chimes and vibrates when a panel gains a `data-alert`: the game is waiting for this player.
const CHIME = [[660, 0], [880, 0.14]];

function listenForAlerts(root, signal) {
  let audio;
  // A browser makes no sound for a page until someone has touched it.
  for (const type of ["click", "keydown"]) {
    root.addEventListener(type, () => {
      if (root.querySelector(".clue-alerting")) (audio ??= new AudioContext()).resume();
    }, { signal });
  }
  signal?.addEventListener("abort", () => audio?.close());
  root.addEventListener("clue-alert", ({ target }) => {
    if (target.dataset.alert === "quiet" || !audio) return;
    navigator.vibrate?.([120, 60, 120]);
    for (const [frequency, delay] of CHIME) {
      const [note, volume, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + delay];
      volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.4);
    }
  }, { signal });
}
