// Hosts the workload. State is copied into the schema once for each patch, in centimetres, and
// inputs are raw bytes: the cheapest ways that Colyseus offers.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Fighter, Skirmish, TICK_HZ } from "./skirmish.js";

const LIFETIME_MS = 120_000;

const place = () => ({ x: t.int16(), z: t.int16(), yaw: t.uint16() });
const ShownBolt = schema(place(), "Bolt");
const ShownFighter = schema(
    {
        ...place(),
        y: t.int16(),
        health: t.uint8(),
        energy: t.uint8(),
        swings: t.uint8(),
        sequence: t.uint16(),
    },
    "Fighter",
);
const State = schema({ fighters: t.map(ShownFighter), bolts: t.map(ShownBolt) }, "State");

function showPlace({ shown, x, z, yaw }) {
    shown.x = Math.round(x * 100) | 0;
    shown.z = Math.round(z * 100) | 0;
    shown.yaw = yaw;
}

class SkirmishRoom extends Room {
    maxClients = 16;
    patchRate = 1000 / 30;
    state = new State();
    launches = 0;

    onCreate() {
        this.game = new Skirmish(
            (bolt) => {
                bolt.key = String(this.launches++ % 100);
                bolt.shown = new ShownBolt();
                this.state.bolts.set(bolt.key, bolt.shown);
            },
            (bolt) => this.state.bolts.delete(bolt.key),
        );
        this.onMessageBytes(0, ({ userData: { intent } }, bytes) => {
            intent.sequence = bytes[0] + 256 * bytes[1];
            intent.yaw = bytes[2] + 256 * bytes[3];
            if (bytes[4]) intent.attacks = true;
        });
        this.setFixedTimestep(() => this.game.step(), TICK_HZ);
    }

    onJoin(client) {
        client.userData = Object.assign(new Fighter(), { shown: new ShownFighter({ y: 0 }) });
        this.game.fighters.push(client.userData);
        this.state.fighters.set(client.sessionId, client.userData.shown);
    }

    onLeave(client) {
        this.game.fighters.splice(this.game.fighters.indexOf(client.userData), 1);
        this.state.fighters.delete(client.sessionId);
    }

    onBeforePatch() {
        this.game.bolts.forEach(showPlace);
        for (const fighter of this.game.fighters) {
            showPlace(fighter);
            fighter.shown.health = fighter.health;
            fighter.shown.energy = fighter.energy | 0;
            fighter.shown.swings = fighter.swingTicksLeft > 0 ? 1 : 0;
            fighter.shown.sequence = fighter.intent.sequence;
        }
    }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("skirmish", SkirmishRoom);
await server.listen(0, "127.0.0.1");
console.log(
    `Colyseus is listening on 127.0.0.1:${transport.server.address().port}, with skirmish.`,
);
setTimeout(() => process.exit(), LIFETIME_MS);
