// load.js PORT PLAYERS SECONDS. Plays as the floor's load does, and sums up as riposte-bot does. It
// only counts what it is sent, and never sleeps on a socket.
import { once } from "node:events";
import WebSocket from "ws";

const INPUT_HZ = 30;
const WARM_UP_SECONDS = 5; // for the server's compiler
const [JOIN_ROOM, STATE_PATCH, ROOM_BYTES] = [10, 15, 17];

const [port, count, seconds] = process.argv.slice(2).map(Number);
const gapsMs = [];
let isMeasuring = false;
let payloadBytes = 0;

const below = (limit) => Math.floor(Math.random() * limit);
const aboutASecond = () => 23 + below(15);

async function join() {
    const answer = await fetch(`http://127.0.0.1:${port}/matchmake/joinOrCreate/skirmish`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: "{}",
    });
    const { processId, roomId, sessionId } = await answer.json();
    const socket = new WebSocket(
        `ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`,
        {
            perMessageDeflate: false,
        },
    );
    await once(socket, "message");

    let updatedAt = 0;
    socket.on("message", (data) => {
        if (isMeasuring) payloadBytes += data.length;
        if (data[0] !== STATE_PATCH) return;
        const now = performance.now();
        if (isMeasuring) gapsMs.push(now - updatedAt);
        updatedAt = now;
    });
    socket.on("close", () => {
        throw new Error("the server dropped a player");
    });
    return {
        socket,
        sent: 0,
        yaw: below(65536),
        turnsAt: below(INPUT_HZ),
        attacksAt: below(INPUT_HZ),
    };
}

const input = Buffer.from([ROOM_BYTES, 0, 0, 0, 0, 0, 0]);

function sendInput(player) {
    if (player.sent === player.turnsAt) {
        player.turnsAt += aboutASecond();
        player.yaw = below(65536);
    }
    input[6] = player.sent === player.attacksAt ? 1 : 0;
    if (input[6]) player.attacksAt += aboutASecond();
    input.writeUInt16LE(++player.sent % 65536, 2);
    input.writeUInt16LE(player.yaw, 4);
    player.socket.send(input);
}

const players = [];
while (players.length < count) players.push(await join());
for (const { socket } of players) socket.send(Buffer.of(JOIN_ROOM));

const began = performance.now();
for (
    let sent = 0, spent = 0;
    spent < WARM_UP_SECONDS + seconds;
    spent = (performance.now() - began) / 1000
) {
    if (!isMeasuring && spent >= WARM_UP_SECONDS) {
        isMeasuring = true;
        console.log("measuring");
    }
    const due = Math.min(spent * count * INPUT_HZ, sent + 256);
    while (sent < due) sendInput(players[sent++ % count]);
    await new Promise(setImmediate);
}

const p99 = Float64Array.from(gapsMs).sort()[Math.floor(gapsMs.length * 0.99)];
const figures = [
    `"updates_per_player_second": ${(gapsMs.length / count / seconds).toFixed(2)}`,
    `"update_gap_p99_ms": ${p99.toFixed(1)}`,
    `"payload_bytes_per_player_second": ${Math.round(payloadBytes / count / seconds)}`,
];
console.log(`{${figures.join(", ")}}`);
process.exit();
