import type { Character, Client, Pack } from "@riposte/client";
import type { Child } from "../kit/dom.ts";
import type { Settings } from "../kit/settings.ts";
import type { Sound } from "../kit/sound.ts";

/** What lasts as long as the page. */
export interface App {
    client: Client;
    settings: Settings;
    sound: Sound;
}

/** What lasts as long as one screen. */
export interface View extends App {
    pack: Pack;
    /** In the lobby, if the pack has goods: as it was when the screen was made. */
    character?: Character;
    signal: AbortSignal;
    /** Runs something that takes a seat, without showing the room. */
    unseen(action: () => Promise<unknown>): Promise<void>;
}

export type Screen = (view: View, link: URLSearchParams) => Child;
