/** A player's portrait, in their costume. */
import type { Pack } from "@riposte/client";
import { byId } from "../words.ts";
import { colourOf, darker, disc, drawing, shape, stroke } from "./paint.ts";

const CLOTHS = ["#4f8fe0", "#d9574a", "#4aa874", "#d99a32", "#8f6fe0", "#d96fa6", "#3fb3a8"];
const FACE = "#f0cfa8";
const INK = "#1a1626";

const HATS = new Map(
    Object.entries({
        cap: "M19 25c0-16 26-16 26 0l8 3H19z",
        helmet: "M18 38V27c0-19 28-19 28 0v11l-5-2V26h-7v9h-4v-9h-7v10zM29 14l3-9 3 9z",
        band: "M19 21h26l10-4-3 7 4 6-11-4H19z",
        halo: "M18 10a14 4.5 0 1 0 28 0a14 4.5 0 1 0-28 0M23 10a9 2 0 1 1 18 0a9 2 0 1 1-18 0",
        cone: "M12 26l10-5L35 1l7 20 10 5z",
        crown: "M20 23 18 9l8 6 6-9 6 9 8-6-2 14z",
        horns: "M19 26c-9-3-10-12-7-18 2 6 6 9 11 10 5-5 13-5 18 0 5-1 9-4 11-10 3 6 2 15-7 18z",
    }),
);
const HAIR = "M19 29c-3-19 29-19 26 0-5-2-8-5-9-8-4 4-10 7-17 8z";

export function avatar(pack: Pack, player: { account: number; costume?: string }): SVGElement {
    const costume = byId(pack.costumes, player.costume);
    const isAi = player.account < 0;
    const usual = isAi ? "#77809c" : (CLOTHS[player.account % CLOTHS.length] as string);
    const cloth = colourOf(costume, "colour", usual);
    const trim = colourOf(costume, "trim", "#e8e4d8");
    const hat = HATS.get(`${costume?.meta.hat}`);
    return drawing(
        "0 0 64 64",
        { class: "avatar" },
        shape("M0 0h64v64H0z", `color-mix(in srgb, ${cloth} 28%, #232945)`),
        shape("M8 64c1-27 47-27 48 0z", cloth),
        stroke("M23 46l9 9 9-9", trim, 3),
        disc(32, 30, 13, isAi ? "#b7bfd6" : FACE),
        isAi ? stroke("M25 32h14", INK, 4) : [disc(27, 32, 1.7, INK), disc(37, 32, 1.7, INK)],
        !isAi && shape(HAIR, darker("#8a5a3c", 20 + (player.account % 3) * 25)),
        hat && shape(hat, trim),
    );
}
