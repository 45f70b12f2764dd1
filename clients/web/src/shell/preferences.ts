/** The mute, and the dialog of settings. */
import { button, choices, field, iconButton, relabel, toggle } from "../kit/controls.ts";
import { openDialog } from "../kit/dialog.ts";
import { h } from "../kit/dom.ts";
import { VOLUMES } from "../kit/sound.ts";
import { findMusic } from "../stage.ts";
import type { App } from "./app.ts";

export const toggleMute = ({ settings, sound }: App) => settings.set("muted", !sound.muted);

export function muteButton(app: App, signal: AbortSignal): HTMLElement {
    const made = iconButton("Mute", "sound", () => toggleMute(app));
    const show = (muted: boolean) =>
        relabel(made, muted ? "Unmute" : "Mute", muted ? "silence" : "sound");
    app.settings.watch("muted", false, show, signal);
    return made;
}

function volume({ settings, sound }: App, label: string, name: keyof typeof VOLUMES) {
    const value = settings.get(name, VOLUMES[name]);
    const input = h("input", { type: "range", min: 0, max: 1, step: 0.05, value });
    input.addEventListener("input", () => settings.set(name, input.valueAsNumber));
    if (name === "effects_volume") input.addEventListener("change", () => sound.jingle([72]));
    return field(label, input);
}

export async function openSettings(app: App): Promise<void> {
    const { client, settings, sound } = app;
    const { themes = [], playTheme } = await findMusic();
    const theme = () => settings.get("battle_theme", themes[0]?.id ?? "none");
    let sample: AbortController | undefined;
    const listen = () => {
        sample?.abort();
        sample = new AbortController();
        if (theme() !== "none") playTheme?.(sound, theme(), sample.signal);
    };
    // In a room, the stage may be playing the theme already.
    const canListen = !client.room;
    const options = [...themes, { id: "none", name: "None" }].map(({ id, name }) => ({
        value: id,
        label: name,
    }));
    const dialog = openDialog(
        "Settings",
        toggle("Mute all sound", sound.muted, (muted) => settings.set("muted", muted)),
        volume(app, "Effects", "effects_volume"),
        volume(app, "Music", "music_volume"),
        choices("Battle theme", options, theme(), (id) => {
            settings.set("battle_theme", id);
            if (canListen) listen();
        }),
        canListen && button("Listen", listen, "", "play"),
    );
    dialog.addEventListener("close", () => sample?.abort());
}
