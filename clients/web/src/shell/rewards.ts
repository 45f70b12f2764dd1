/** Celebrating what a match has earned. */
import type { Pack, Progress } from "@riposte/client";
import { icon } from "../kit/icons.ts";
import { toast } from "../kit/toasts.ts";
import type { App } from "./app.ts";
import { avatar } from "./art/avatar.ts";
import { levelTitle } from "./character/growth.ts";
import { byId, nameIn } from "./words.ts";

export const hasRisen = ({ level = 0, level_before = 0 }: Progress) => level > level_before;

export function celebrate({ sound }: App, pack: Pack, progress: Progress): void {
    const { achievements, costumes, level = 0, room } = progress;
    // A match's result says so itself.
    if (hasRisen(progress) && !room)
        toast(icon("star"), "Level up!", levelTitle(pack, level), "reward");
    for (const id of achievements) {
        const title = `Achievement: ${nameIn(pack.achievements, id)}`;
        toast(icon("trophy"), title, byId(pack.achievements, id)?.description, "reward");
    }
    for (const costume of costumes) {
        const title = `New costume: ${nameIn(pack.costumes, costume)}`;
        toast(avatar(pack, { account: 0, costume }), title, "Wear it from your profile.", "reward");
    }
    if (achievements.length || hasRisen(progress))
        sound.jingle([84, 88, 91, 96], 0.07, { delay: 0.7, volume: 0.15 });
}
