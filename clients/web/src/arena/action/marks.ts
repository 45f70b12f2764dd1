/** What is drawn around a body to make a fight readable: its ring, its wind-up and its trail. */
import type { Point, Pose, Swing } from "@riposte/client";
import { Color, MathUtils } from "three";
import { above, ahead, type Ink } from "../common/ink.ts";
import { weaponLook } from "../common/looks.ts";
import type { Figure } from "./figure.ts";
import { type Particles, WHITE } from "./particles.ts";
import { moveOf } from "./stances.ts";

const { smoothstep, lerp } = MathUtils;
const BLACK = new Color("#0a0818");
const DANGER = new Color("#ff3524");
const STAR = new Color("#ffe14d");
const FINISHER = new Color("#ffb52e");
const WARD = new Color("#8fdcff");

export interface Standing {
    colour: Color;
    isFollowed: boolean;
    /** To the body that the camera follows. */
    isThreat: boolean;
}

export function drawFooting(ink: Ink, { body, groundY }: Figure, standing: Standing): void {
    const { radius } = body.type;
    const foot = { x: body.x, y: groundY, z: body.z };
    ink.pen(BLACK, 0.5 / (1 + body.y - groundY)).pool(foot, radius * 1.9);
    if (body.swing) drawWindUp(ink, body, body.swing, foot, standing.isThreat);
    if (body.seat < 0) return;
    ink.pen(standing.colour, 0.9, 0.2).ring(foot, radius * 1.3, radius * 1.5);
    if (standing.isFollowed)
        ink.lane(foot, body.facing, [radius * 1.7, radius * 0.45], [radius * 2.35, 0]);
}

/** The strip that the blow will cover, filling up until it lands. */
function drawWindUp(
    ink: Ink,
    body: Pose,
    { weapon, progress }: Swing,
    foot: Point,
    isThreat: boolean,
): void {
    if (progress > 0.56) return;
    const { radius } = body.type;
    const [length, width] = weapon.damage
        ? [radius + weapon.reach, radius]
        : [radius * 9, radius / 6];
    const filled = lerp(radius, length, Math.min(progress * 2, 1));
    const [colour, alpha] = isThreat ? [DANGER, 0.6] : [WHITE, 0.22];
    ink.pen(colour, alpha * 0.5).lane(foot, body.facing, [radius, width], [length, width]);
    ink.pen(colour, alpha).lane(foot, body.facing, [radius, width], [filled, width], 0.2);
    ink.pen(colour, alpha * 1.5).lane(foot, body.facing, [length - 0.06, width], [length, width]);
}

export function drawAura(
    ink: Ink,
    particles: Particles,
    figure: Figure,
    time: number,
    seconds: number,
): void {
    const { body } = figure;
    const { radius, height } = body.type;
    if (body.swing) drawSwing(ink, figure, body.swing);
    if (body.weapon && weaponLook(body.weapon).glows)
        particles.emit("ember", figure.weaponTip(), weaponLook(body.weapon).colour, {
            count: seconds * 16,
            size: 0.07,
            seconds: 0.5,
            speed: 0.6,
        });
    if (body.state === "stunned")
        for (let star = 0; star < 3; star++) {
            const at = ahead(body, time * 7 + star * 2.1, radius, height * 1.08);
            for (const turn of [0, Math.PI / 2])
                ink.pen(STAR).shard(at, 0.2, 0.07, time * 5 + turn);
        }
    if (body.state === "dodging") {
        const middle = above(body, height * 0.4);
        ink.pen(WARD, 0.4, 0.7).line(
            middle.clone().addScaledVector(figure.velocity, -0.16),
            middle,
            height * 0.5,
            0.05,
        );
    } else if (body.safe)
        ink.pen(WARD, 0.3 + 0.08 * Math.sin(time * 12), 0.8).beam(body, radius * 1.5, height * 1.1);
}

function drawSwing(ink: Ink, figure: Figure, { weapon, step, progress }: Swing): void {
    const { body } = figure;
    const { model, colour } = weaponLook(weapon);
    const { radius, height } = body.type;
    if (progress < 0.5 && model !== "none") {
        const charge = smoothstep(progress, 0.1, 0.48);
        ink.pen(colour, charge * 0.8, 0.7).glow(figure.weaponTip(), 0.2 + charge * 0.4);
    }
    const { trail } = moveOf(model, step);
    const [head, tail] = [smoothstep(progress, 0.36, 0.54), smoothstep(progress, 0.56, 1)];
    if (trail === "none" || !weapon.damage || head <= tail) return;

    const isFinisher = weapon.combo > 1 && step === weapon.combo;
    const reach = radius + weapon.reach;
    const chest = above(body, height * 0.55);
    /** `along` is the share of the whole stroke, and `out` the share of the reach. */
    const point = (along: number, out: number) => {
        const arc = (along - 0.5) * 2.5;
        if (trail === "downward") {
            const pitch = lerp(1.8, -0.35, along);
            const at = ahead(
                chest,
                body.facing,
                Math.cos(pitch) * reach * out,
                Math.sin(pitch) * Math.min(reach, height) * out,
            );
            // Leaning it over keeps it from vanishing when seen edge on.
            return ahead(at, body.facing + Math.PI / 2, Math.sin(pitch) * out * radius * 1.5);
        }
        const side = trail === "leftward" ? -1 : 1;
        return ahead(
            chest,
            body.facing + side * arc,
            reach * out * (1 - 0.13 * arc ** 2),
            -arc * 0.22 * out,
        );
    };
    for (const [paint, breadth, light] of [
        [isFinisher ? FINISHER : colour, 0.55, 0.2],
        [WHITE, 0.11, 0.2],
    ] as const) {
        ink.pen(paint, 1 - tail * 0.6, light);
        if (trail === "straight") {
            const tip = ahead(chest, body.facing, reach * head * 0.85);
            const width = breadth * radius * 1.8 * (1 - tail);
            ink.line(ahead(chest, body.facing, reach * tail * 0.8), tip, width, 0.1);
            ink.line(ahead(chest, body.facing, reach * head), tip, width, 0.1);
            continue;
        }
        ink.ribbon(14, (share) => {
            const along = lerp(tail, head, share);
            const inner = 1 - breadth * Math.sin(share ** 1.6 * Math.PI * 0.94);
            return [
                point(along, inner),
                point(along, 1),
                paint === WHITE ? share : share * 0.4,
                share ** 0.6,
            ];
        });
    }
}
