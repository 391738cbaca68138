// A websocket that comes back by itself after sleep, a lost network or a restart of the server.
const PING_MS = 5000;
const ANSWER_MS = 6000;
const RETRY_MS = [300, 1000, 2000];
const REFUSED_RETRY_MS = 5000;

// `hello` gives each new socket's first message. `onLost` gets the server's refusal, if it gave one.
function connect(url, hello, onMessage, onLost) {
  let socket, deadline, retry;
  let failures = 0;

  const drop = (refusal) => {
    clearTimeout(deadline);
    Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = deadline = null;
    onLost(refusal);
    const wait = refusal ? REFUSED_RETRY_MS : RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
    // After a restart, a whole class must not knock at the same moment.
    retry = setTimeout(open, wait * (1 + Math.random() / 2));
  };
  const expectAnswer = () => { deadline ??= setTimeout(() => drop(), ANSWER_MS); };
  const send = (message) => {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  };

  function open() {
    clearTimeout(retry);
    socket = new WebSocket(url);
    expectAnswer();
    socket.onopen = () => send(hello());
    socket.onclose = () => drop();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.refused) return drop(message.refused);
      clearTimeout(deadline);
      [deadline, failures] = [null, 0];
      onMessage(message);
    };
  }

  // A socket that has died in a phone's sleep still looks open, so ask.
  const check = () => (socket ? send({ type: "Ping" }) && expectAnswer() : open());
  setInterval(() => socket && check(), PING_MS);
  addEventListener("online", check);
  addEventListener("offline", () => socket && check());
  document.addEventListener("visibilitychange", () => document.hidden || check());
  open();
  return send;
}
