/** What the shell and a mode's play screen expect of each other. The `index.ts` of a mode's folder
 * exports `mount`, and may import a style sheet.
 *
 * The shell has a bar above the stage, with the menu, invitations, chat and the mute. It also shows
 * ready-up, waiting for players, a lost connection and the result. Its dialogs and text fields keep
 * their `keydown` events from `window`, where a stage should listen. It takes T for chat, M for the
 * mute and Escape for the menu, unless the stage has called `preventDefault`. */
import type { AnyRoom, Client } from "@riposte/client";
import type { Settings } from "./kit/settings.ts";
import type { Sound } from "./kit/sound.ts";

export interface StageContext<Room extends AnyRoom = AnyRoom> {
    /** Empty, positioned, clipped, and as large as there is room for. */
    root: HTMLElement;
    /** It has a state already. */
    room: Room;
    client: Client;
    /** Only a player has controls. A replay that seeks is mounted afresh. */
    role: "player" | "spectator" | "replay";
    /** How fast to animate: 1, except in a replay. */
    speed(): number;
    sound: Sound;
    settings: Settings;
    /** Aborts when the stage is taken down, which is some time after the room has ended. */
    signal: AbortSignal;
}

export interface Stage {
    /** Resolves once all that has happened so far has been shown, so that the result may be. */
    settled(): Promise<void>;
}

export type Mount<Room extends AnyRoom = AnyRoom> = (context: StageContext<Room>) => Stage;

/** What `music/index.ts` exports. The setting `battle_theme` holds one of the ids, or "none". */
export interface Music {
    /** The first is the default. */
    themes: { id: string; name: string }[];
    playTheme(sound: Sound, id: string, signal: AbortSignal): void;
}

/** The build takes in every folder's `index.ts`, and runs one when it is first asked for. */
async function load<Module>(folder: string): Promise<Partial<Module>> {
    try {
        return await import(`./${folder}/index.ts`);
    } catch (thrown) {
        if (`${thrown}`.includes("not found in bundle")) return {};
        throw thrown;
    }
}

export const findStage = async (mode: string) => (await load<{ mount: Mount }>(mode)).mount;
export const findMusic = () => load<Music>("music");
