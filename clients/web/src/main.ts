import "./kit/theme.css";
import "./kit/controls.css";
import "./shell/character/character.css";
import "./shell/lobby/lobby.css";
import "./shell/profile/profile.css";
import "./shell/room/room.css";
import { Client } from "@riposte/client";
import { Settings } from "./kit/settings.ts";
import { Sound } from "./kit/sound.ts";
import { loginStore, tabStore } from "./kit/storage.ts";
import { stayConnected } from "./shell/connection.ts";
import { Router } from "./shell/router.ts";

const client = new Client(undefined, { storage: loginStore, seatStorage: tabStore });
const settings = new Settings(client);
const sound = new Sound(settings);
const router = new Router({ client, settings, sound });

document.body.append(router.element);
addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("a, button, .choice");
    if (pressed && !pressed.closest(".stage"))
        sound.tone({ pitch: 660, to: 880, duration: 0.06, volume: 0.08 });
});
stayConnected(client, () => router.begin());

// For the browser's console, and for tests.
Object.assign(window, { riposte: client });
