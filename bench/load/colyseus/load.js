// The standard load, from Colyseus's own client. Prints the answers so far at each end of the window.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "colyseus.js";

const [port, connections, rate, warmUp, seconds] = process.argv.slice(2).map(Number);
const client = new Client(`ws://127.0.0.1:${port}`);
const rooms = [];
let answered = 0;

while (rooms.length < connections) {
  const room = await client.joinOrCreate("duel");
  room.onMessage("board", () => answered++);
  room.onMessage("scores", () => {});
  rooms.splice(Math.floor(Math.random() * (rooms.length + 1)), 0, room);
}

const began = performance.now();
let made = 0;
for (const until of [warmUp, warmUp + seconds]) {
  for (let elapsed = 0; elapsed < until; elapsed = (performance.now() - began) / 1000) {
    for (; made / rate <= elapsed; made++) {
      rooms[made % connections].send("move", { id: made, race: "K7M2QX", seq: made, move: "d" });
    }
    await sleep(1);
  }
  console.log(answered);
}
await sleep(200);
process.exit();
