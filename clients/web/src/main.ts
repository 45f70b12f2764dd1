import "./kit/theme.css";
import { Client } from "@riposte/client";
import { h } from "./kit/dom.ts";
import { Settings } from "./kit/settings.ts";
import { Sound } from "./kit/sound.ts";
import { browserStore, tabStore } from "./kit/storage.ts";
import { findStage } from "./stage.ts";

const client = new Client(undefined, { storage: browserStore, seatStorage: tabStore });
const settings = new Settings(client);
const sound = new Sound(settings);
Object.assign(window, { riposte: client });

await client.login();
const {
    play = "brawl",
    watch,
    ...setup
} = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const picks = Object.entries(setup).map(([name, pick]) => [
    name,
    /^\d+$/.test(pick) ? +pick : pick,
]);
const room =
    (await client.resume()) ??
    (watch
        ? await client.sit(await client.request("join", { room: +watch, spectate: true } as object))
        : await client.join({ rules: play, setup: Object.fromEntries(picks) }));
const root = h("div", {
    class: "stage",
    "data-mode": room.mode,
    style: { position: "fixed", inset: "44px 0 0" },
});
document.body.append(root);
const role = room.seat < 0 ? "spectator" : "player";
const { signal } = new AbortController();
const mount = await findStage(room.mode);
const stage = mount?.({ root, room, client, role, speed: () => 1, sound, settings, signal });
const { result } = await room.ended;
await stage?.settled();
const outcome = result?.players.find(({ account }) => account === client.account?.account)?.outcome;
document.body.append(h("p", { class: "result", "data-outcome": outcome ?? "none" }, outcome));
