// A bot for either game, with no library: node examples/bot.mjs SERVER CODE
// Node 20 needs --experimental-websocket before the file's name.
const [server, code] = process.argv.slice(2);
const socket = new WebSocket(new URL("/ws", server.replace(/^http/, "ws")));
const send = (request) => socket.send(JSON.stringify(request));

// A server takes 40 requests a second from one connection.
const PAUSE = 30;
const PREFERRED = [/^x|>f$/, /^w/, /^[dr]$/, /^finish$/];
const choose = (legal) => PREFERRED.flatMap((kind) => legal.filter((move) => kind.test(move)))[0];

let me;
let answered = -1;
process.exitCode = 1;

socket.onopen = () => send({ type: "hello", protocol: 2, name: "Script", bot: true });
socket.onerror = () => console.error(`The connection to ${server} failed.`);
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "welcome") {
    me = message.player.id;
    send({ type: "join", id: "join", race: code });
  } else if (message.type === "race" && ["over", "cancelled"].includes(message.phase)) {
    const seat = message.players.find((player) => player.id === me);
    console.log(seat?.rank ? `Rank ${seat.rank}, score ${seat.score}` : "No result");
    process.exitCode = 0;
    socket.close();
  } else if (message.type === "race" && message.re === "join") {
    send({ type: "ready", race: message.race });
  } else if (message.type === "board" && message.legal.length && message.seq > answered) {
    answered = message.seq;
    const move = choose(message.legal);
    setTimeout(send, PAUSE, { type: "move", id: "move", race: message.race, seq: answered + 1, move });
  } else if (message.type === "error" && !(message.re === "move" && message.code === "wrong_phase")) {
    // A move that was on its way when the race ended is no fault, and the result follows it.
    console.error(message.message);
    socket.close();
  }
};
