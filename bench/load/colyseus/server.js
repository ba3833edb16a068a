// Colyseus doing the baseline's work: a ready-made board to the mover and scores to the rival.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [port, boardSize, scoresSize] = process.argv.slice(2).map(Number);
const board = "x".repeat(boardSize);
const scores = "x".repeat(scoresSize);

class Duel extends Room {
  maxClients = 2;
  patchRate = null; // There is no room state to synchronise, so its timer would be wasted.

  onCreate() {
    this.onMessage("move", (client) => {
      client.send("board", board);
      this.broadcast("scores", scores, { except: client });
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("duel", Duel);
await server.listen(port, "127.0.0.1");
