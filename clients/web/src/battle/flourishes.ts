/** What a skill looks like as it is cast, as it flies and as it lands. */
import { fade, lighten, WHITE } from "../turns/colour.ts";
import { type Effects, FORMS, type Spot } from "../turns/effects.ts";
import { drawGlow, oval } from "../turns/shapes.ts";
import { fillPath, strokePath } from "../turns/surface.ts";
import { easeOut, thereAndBack } from "../turns/timeline.ts";
import type { Actor } from "./actor.ts";
import type { AbilityLook } from "./looks.ts";

/** A circle of runes under the caster. */
export function conjure(effects: Effects, caster: Actor, colour: string): void {
    effects.add(caster.spot(0), 900, (pen, t) => {
        pen.globalAlpha = Math.min(1, thereAndBack(t) * 2);
        pen.scale(easeOut(Math.min(1, t * 3)), 0.3);
        drawGlow(pen, 0, 0, 90, colour);
        pen.rotate(t * 2.5);
        const star = "M0,-46L40,23H-40ZM0,46L40,-23H-40Z";
        strokePath(pen, lighten(colour, 0.4), 2.4, oval(0, 0, 56) + oval(0, 0, 46) + star);
    });
    const rising = { form: "star", count: 14, reach: 0.45, fall: -0.7, duration: 800 } as const;
    effects.burst(caster.spot(0.25), lighten(colour, 0.4), rising);
    effects.flare(caster.spot(0.8), colour, 0.7, 700);
}

export function launch(effects: Effects, look: AbilityLook, from: Spot, to: Spot, ms: number) {
    const { manner, colour } = look;
    const units = 100 / from.size;
    const [dx, dy] = [(to.x - from.x) * units, (to.y - from.y) * units];
    const lob = Math.abs(dx) * (manner === "arrow" ? 0.07 : 0.06 + Math.random() * 0.14);
    const at = (t: number) => [dx * t, dy * t - lob * thereAndBack(t)] as const;
    effects.add(from, ms, (pen, t) => {
        const [[x, y], [backX, backY]] = [at(t), at(t - 0.02)];
        if (manner !== "arrow")
            for (let i = 8; i > 0; i--) {
                const behind = at(Math.max(0, t - i * 0.018));
                fillPath(pen, fade(colour, 0.55 - i * 0.06), oval(...behind, 10 - i));
            }
        pen.translate(x, y);
        pen.rotate(Math.atan2(y - backY, x - backX));
        if (manner === "arrow") {
            strokePath(pen, fade(colour, 0.35), 3, "M-90,0H-30");
            strokePath(pen, "#e9d3a8", 2, "M-34,0H0M-30,0l-6,-4M-30,0l-6,4");
            fillPath(pen, lighten(colour, 0.5), "M9,0L-3,-4V4Z");
            return;
        }
        drawGlow(pen, 0, 0, 34, colour);
        const form =
            manner === "frost" ? FORMS.shard : manner === "sparkle" ? FORMS.star : FORMS.dot;
        pen.scale(10, 10);
        fillPath(pen, colour, form);
        pen.scale(0.65, 0.65);
        fillPath(pen, lighten(colour, 0.85), form);
    });
}

/** `facing` is the way that the blow was going. */
export function land(effects: Effects, look: AbilityLook, target: Actor, facing: number): void {
    const { manner, colour } = look;
    const [spot, feet] = [target.spot(), target.spot(0)];
    const pale = lighten(colour, 0.5);
    if (manner !== "smoke") effects.flare(spot, colour);
    switch (manner) {
        case "slash":
            effects.cut(spot, colour, facing);
            effects.burst(spot, pale);
            break;
        case "thrust":
        case "arrow":
            effects.add(
                { ...spot, y: spot.y + (Math.random() - 0.5) * spot.size * 0.3 },
                200,
                (pen, t) => {
                    pen.scale(facing * (0.6 + t), 1 - t);
                    fillPath(pen, pale, "M-60,0L10,-6L55,0L10,6ZM10,-30L14,0L10,30L6,0Z");
                },
            );
            effects.burst(spot, pale, { count: 7 });
            break;
        case "smash":
            effects.ring(spot, pale, 0.5);
            effects.ring(feet, colour, 0.8, 0.28);
            effects.burst(spot, colour, { form: "chip", fall: 0.5, reach: 0.6 });
            break;
        case "bite":
            effects.add(spot, 260, (pen, t) => {
                const gape = 26 * (1 - easeOut(Math.min(1, t * 2)));
                pen.globalAlpha = 1 - t ** 3;
                for (const side of [-1, 1]) {
                    const [gum, tip] = [side * (gape + 14), side * (gape - 4)];
                    fillPath(
                        pen,
                        WHITE,
                        `M-27,${gum}L-19,${tip}L-9,${gum}L0,${tip}L9,${gum}L19,${tip}L27,${gum}Q0,${gum + side * 12} -27,${gum}Z`,
                    );
                }
            });
            effects.burst(spot, colour, { form: "dot" });
            break;
        case "fire":
            for (const [tint, grain] of [
                [colour, 0.11],
                [lighten(colour, 0.6), 0.06],
            ] as const)
                effects.burst(spot, fade(tint, 0.85), {
                    form: "dot",
                    grain,
                    reach: 0.35,
                    fall: -0.55,
                    duration: 620,
                });
            break;
        case "frost":
            effects.ring(spot, pale, 0.45);
            effects.burst(spot, pale, { grain: 0.06, count: 12, fall: 0.3 });
            break;
        case "smoke":
            effects.burst(spot, fade(colour, 0.5), {
                form: "dot",
                grain: 0.2,
                reach: 0.4,
                fall: -0.2,
                duration: 900,
            });
            break;
        case "light":
            effects.add(feet, 700, (pen, t) => {
                const beam = pen.createLinearGradient(0, -170, 0, 0);
                beam.addColorStop(0, fade(colour, 0));
                beam.addColorStop(1, fade(pale, 0.7 * thereAndBack(t)));
                fillPath(pen, beam, "M-24,-170H24L36,0Q0,18 -36,0Z");
            });
            effects.burst(spot, pale, { form: "star", fall: -0.5, reach: 0.4, duration: 800 });
            break;
        case "sparkle":
            effects.burst(spot, pale, { form: "star", grain: 0.055, fall: -0.1, duration: 700 });
            break;
        case "shout":
            effects.ring(spot, colour, 0.7);
            effects.ring(spot, pale, 0.45);
    }
}
