/** Turns what happens into sparks, sounds and words. */
import {
    type Arena,
    type ArenaRoom,
    type GameEvent,
    type Point,
    type Pose,
    TICKS_PER_SECOND,
} from "@riposte/client";
import { Color, MathUtils, Vector3 } from "three";
import { signed } from "../kit/numbers.ts";
import type { Sound } from "../kit/sound.ts";
import { type Particles, WHITE } from "./action/particles.ts";
import { moveOf } from "./action/stances.ts";
import type { Troupe } from "./action/troupe.ts";
import type { Rig } from "./common/camera.ts";
import type { Frame } from "./common/frame.ts";
import { above, ahead } from "./common/ink.ts";
import { damageColour, pickupLook, shotLook, weaponLook } from "./common/looks.ts";
import { type NoiseName, play } from "./common/noises.ts";
import type { Sides } from "./common/sides.ts";
import type { Hud } from "./hud/hud.ts";

/** An event that is older than this was missed, as by a hidden tab, and is not shown. */
const FRESH_TICKS = TICKS_PER_SECOND;
const NOISES_PER_FRAME = 6;
const DUST = new Color("#e6d9c0");
const SPARK = new Color("#ffd257");
const BALM = new Color("#7ff0a8");

export interface Theatre {
    room: ArenaRoom;
    sound: Sound;
    rig: Rig;
    troupe: Troupe;
    particles: Particles;
    sides: Sides;
    hud: Hud;
}

type Handlers = { [Kind in keyof Arena["events"]]?: (event: GameEvent<Arena, Kind>) => void };

export class Cues {
    #frame!: Frame;
    #noisesLeft = 0;
    /** How far each swing had got, and what each projectile was, in the last frame. */
    #progress = new Map<number, number>();
    #shotColours = new Map<number, Color>();

    constructor(private theatre: Theatre) {}

    play(frame: Frame): void {
        const { events, tick, projectiles } = frame.scene;
        this.#frame = frame;
        this.#noisesLeft = NOISES_PER_FRAME;
        for (const event of events)
            if (tick - event.tick <= FRESH_TICKS * Math.max(frame.speed, 1))
                (this.#handlers[event.kind] as ((event: GameEvent<Arena>) => void) | undefined)?.(
                    event,
                );
        this.#shotColours = new Map(
            projectiles.map(({ id, weapon }) => [id, shotLook(weapon).colour]),
        );
        this.#followSwings();
    }

    door(at: Point): void {
        this.theatre.particles.emit("dust", at, DUST, {
            count: 12,
            size: 0.5,
            seconds: 0.8,
            speed: 3,
        });
        this.theatre.rig.shake(0.35);
        play(this.theatre.sound, "door");
    }

    #handlers: Handlers = {
        hit: (hit) => this.#hit(hit),
        death: (death) => this.#death(death),
        touch: (touch) =>
            this.theatre.particles.emit("dust", touch, WHITE, {
                count: 3,
                size: 0.2,
                seconds: 0.25,
                speed: 2,
            }),
        evade: (evade) => {
            this.theatre.hud.labels.float(above(evade, 0.5), "Evaded", "word");
            this.#noise("clink", evade);
        },
        stun: ({ body, ticks }) => ticks > 20 && this.#at(body, (at) => this.#noise("stun", at)),
        interrupt: ({ body }) =>
            this.#at(body, (at) => {
                if (body === this.#frame.followed?.id)
                    this.theatre.hud.labels.float(at, "Interrupted", "word");
                this.#noise("clink", at);
            }),
        impact: (impact) => {
            const colour = this.#shotColours.get(impact.projectile) ?? DUST;
            const speed = impact.cause === "expired" ? 1.5 : 5;
            this.theatre.particles.emit("ember", impact, colour, {
                count: 8,
                size: 0.09,
                seconds: 0.4,
                speed,
            });
            if (impact.cause === "wall") this.#noise("knock", impact);
        },
        spawn: (spawn) => {
            const { particles, troupe, sides } = this.theatre;
            const body = this.#body(spawn.body);
            const colour = body ? sides.colour(body) : WHITE;
            particles.emit("beam", spawn, colour, { size: spawn.type.radius * 1.6, seconds: 0.6 });
            particles.emit("shock", spawn, colour, { size: spawn.type.radius * 4, seconds: 0.6 });
            troupe.figures.get(spawn.body)?.react("spawn");
            this.#noise("spawn", spawn);
        },
        jump: ({ body }) => this.#kickUpDust(body, "jump"),
        dodge: ({ body }) => this.#kickUpDust(body, "dodge"),
        land: ({ body }) => {
            this.theatre.troupe.figures.get(body)?.react("landing");
            this.#kickUpDust(body, "land");
        },
        switch: ({ body }) => this.#at(body, (at) => this.#noise("draw", at)),
        pickup: ({ body, type, healed }) =>
            this.#at(body, (at) => {
                const { particles, hud, room } = this.theatre;
                const { colour } = pickupLook(type, room.pack);
                particles.emit("ember", above(at, 0.8), colour, {
                    count: 14,
                    size: 0.1,
                    seconds: 0.8,
                    speed: 2.5,
                });
                hud.labels.float(
                    above(at, at.type.height),
                    healed ? `+${healed}` : type.name,
                    healed ? "heal" : "word",
                );
                this.#noise("pickup", at);
            }),
        wave: ({ wave }) => {
            const isLast = wave > 1 && wave === this.#frame.match?.waves;
            this.#herald(isLast ? "Final wave" : `Wave ${wave}`);
        },
        start: () => this.#herald("Fight!"),
        harm: ({ target, amount }) => this.#at(target, (body) => this.#harm(body, amount)),
        heal: ({ target, amount }) =>
            amount && this.#at(target, (body) => this.#heal(body, amount)),
        gain: ({ seat, goods, count }) => {
            const { followed } = this.#frame;
            if (followed?.seat !== seat) return;
            const words = `${signed(count)} ${goods.name}`;
            this.theatre.hud.labels.float(above(followed, followed.type.height), words, "loot");
        },
    };

    #hit(hit: GameEvent<Arena, "hit">): void {
        const { particles, troupe, hud, rig } = this.theatre;
        const [attacker, target] = [this.#body(hit.attacker), this.#body(hit.target)];
        const followed = this.#frame.followed?.id;
        const colour = damageColour(hit.damage_type);
        const weight = MathUtils.clamp((hit.damage / (target?.health_max ?? 100)) * 2, 0.3, 1);
        const away =
            attacker && target
                ? new Vector3().subVectors(target, attacker).setLength(5)
                : new Vector3();
        const isTaken = hit.target === followed;
        const style = isTaken ? "taken" : hit.attacker === followed ? "dealt" : "other";
        hud.labels.float(
            above(hit, 0.9),
            hit.damage ? `${hit.damage}` : "Immune",
            hit.damage ? style : "word",
        );
        if (!hit.damage) {
            this.#noise("clink", hit);
            return;
        }

        particles.emit("flash", hit, colour, { size: 0.5 + weight * 0.5, seconds: 0.16 });
        for (const paint of [colour, SPARK])
            particles.emit("spark", hit, paint, {
                count: 5 + weight * 6,
                size: 0.11,
                seconds: 0.42,
                speed: 10,
                drift: above(away, 3),
            });
        const knockback = (hit.projectile ? hit.weapon.projectile : hit.weapon)?.knockback ?? 0;
        if (target && knockback >= 1)
            particles.emit("dust", target, DUST, {
                count: 6,
                size: 0.35,
                seconds: 0.6,
                speed: 2,
                drift: away,
            });
        troupe.figures.get(hit.target)?.react("hurt");
        this.#noise("hit", hit, 1.25 - weight / 2);
        if (style !== "other") rig.shake(isTaken ? 0.45 + weight / 2 : 0.3 + weight / 4);
        if (!isTaken) return;
        hud.wince();
        this.#noise("hurt", hit);
    }

    #harm(body: Pose, amount: number): void {
        const { particles, troupe, hud } = this.theatre;
        const middle = above(body, body.type.height / 2);
        const isTaken = body.id === this.#frame.followed?.id;
        hud.labels.float(above(middle, 0.9), `${amount}`, isTaken ? "taken" : "other");
        particles.emit("spark", middle, SPARK, { count: 8, size: 0.11, seconds: 0.42, speed: 6 });
        troupe.figures.get(body.id)?.react("hurt");
        this.#noise(isTaken ? "hurt" : "hit", body);
        if (isTaken) hud.wince();
    }

    #heal(body: Pose, amount: number): void {
        const { particles, hud } = this.theatre;
        hud.labels.float(above(body, body.type.height), `+${amount}`, "heal");
        particles.emit("ember", above(body, 0.8), BALM, {
            count: 14,
            size: 0.1,
            seconds: 0.8,
            speed: 2.5,
        });
        this.#noise("pickup", body);
    }

    #death(death: GameEvent<Arena, "death">): void {
        const { particles, troupe, hud } = this.theatre;
        const victim = this.#body(death.body);
        const colour = troupe.figures.get(death.body)?.look.colour ?? WHITE;
        const middle = above(death, (victim?.type.height ?? 1) / 2);
        particles.emit("chip", middle, colour, {
            count: 16,
            size: 0.16,
            seconds: 0.8,
            speed: 5,
            drift: { x: 0, y: 5, z: 0 },
        });
        particles.emit("shock", death, WHITE, {
            size: (victim?.type.radius ?? 0.5) * 3.5,
            seconds: 0.45,
        });
        this.#noise("death", death);

        if (!death.score || death.killer !== this.#frame.followed?.id) return;
        hud.labels.float(above(middle, 1.6), `+${death.score}`, "score");
        play(this.theatre.sound, "kill");
    }

    /** These go by the drawn swing, not its event, to keep time with a predicted body. */
    #followSwings(): void {
        const before = this.#progress;
        this.#progress = new Map();
        for (const { body } of this.theatre.troupe.figures.values()) {
            if (!body.swing) continue;
            const { weapon, step, progress } = body.swing;
            const { sound, model } = weaponLook(weapon);
            const passes = (mark: number) => progress >= mark && (before.get(body.id) ?? 1) < mark;
            this.#progress.set(body.id, progress);
            if (passes(Math.max(0.5 - 4 / weapon.attack_time, 0.2)))
                this.#noise(sound, body, 0.9 + 0.1 * Math.min(step, 6));
            if (!passes(0.5) || moveOf(model, step).trail !== "downward") continue;
            const at = ahead(body, body.facing, body.type.radius + weapon.reach * 0.7);
            const size = Math.min(0.7 + weapon.knockback / 3, 3);
            this.theatre.particles.emit("shock", at, DUST, { size, seconds: 0.4 });
            this.theatre.particles.emit("dust", at, DUST, {
                count: size * 4,
                size: 0.3,
                seconds: 0.5,
                speed: size * 3,
            });
        }
    }

    #kickUpDust(id: number, noise: NoiseName): void {
        this.#at(id, (body) => {
            const size = body.type.radius * 0.6;
            this.theatre.particles.emit("dust", above(body, size), DUST, {
                count: 6,
                size,
                seconds: 0.45,
                speed: 3,
            });
            this.#noise(noise, body);
        });
    }

    #herald(text: string): void {
        this.theatre.hud.announce(text);
        play(this.theatre.sound, "horn");
    }

    /** Its figure outlasts a body that has just died for good. */
    #body(id: number): Pose | undefined {
        return this.#frame.bodies.get(id) ?? this.theatre.troupe.figures.get(id)?.body;
    }

    #at(id: number, show: (body: Pose) => void): void {
        const body = this.#body(id);
        if (body) show(body);
    }

    #noise(name: NoiseName, at: Point, pitch = 1): void {
        const { rig, sound } = this.theatre;
        const volume =
            1 - MathUtils.smoothstep(rig.focus.distanceTo(at), rig.range / 5, rig.range * 1.3);
        if (volume < 0.05 || this.#noisesLeft-- <= 0) return;
        const pan = MathUtils.clamp(rig.project(at).x * 0.7, -1, 1);
        play(sound, name, { volume, pan, pitch: pitch * MathUtils.randFloat(0.95, 1.05) });
    }
}
