/** One body on the screen: its parts, and how they move. */
import { type BodyType, type Pose, TICKS_PER_SECOND, type Weapon } from "@riposte/client";
import { Color, Group, MathUtils, Mesh, type Object3D, Vector3 } from "three";
import { type BodyLook, weaponLook } from "../common/looks.ts";
import { BUILDS, type Build } from "../models/bodies.ts";
import { weaponGeometry } from "../models/items.ts";
import type { Shelf } from "../models/kit.ts";
import { spotlitSurface } from "../models/surface.ts";
import { approach, guardOf, STYLES, type Stance, swingStance } from "./stances.ts";

const { clamp, damp, smoothstep } = MathUtils;
const CORPSE_SECONDS = 1.6;
const QUARTER_TURN = Math.PI / 2;

const DAZED = { lean: -0.4, raise: 0.9, sweep: -1.2, offRaise: 0.9, offSweep: 1.2, crouch: 0.05 };
const TUCKED = { lean: 0.9, raise: 1.2, offRaise: 1.2, wrist: 1.2, crouch: 0.12 };
const LEAPING = { lean: 0.1, raise: 1.3, sweep: -0.9, offRaise: 1.5, offSweep: 1.2 };
const FALLEN = { lean: -0.1, raise: 1.6, sweep: -1.6, offRaise: 1.6, offSweep: 1.6, roll: 1.5 };

export function shortestTurn(from: number, to: number): number {
    return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}

export class Figure {
    readonly root = new Group();
    /** In metres a second, as seen. */
    readonly velocity = new Vector3();
    /** As it was last shown. */
    body: Pose;
    /** The height of what it stands on, or would land on. */
    groundY = 0;

    #build: Build;
    #flush = new Color(0);
    #material = spotlitSurface(this.#flush);
    /** Turns about the body's middle, to roll and to fall. */
    #tumbler = new Group();
    #frame = new Group();
    #torso: Object3D;
    #head: Object3D;
    #cape: Object3D;
    #arms: [right: Object3D, left: Object3D];
    #legs: [right: Object3D, left: Object3D];
    #hands: [right: Mesh, left: Mesh];
    #held?: Weapon | null;
    #stance = guardOf("none");
    #facing: number;
    #stride = 0;
    #pace = 0;
    #airborne = 0;
    #age = Math.random() * 9;
    /** Seconds since each of these began. */
    #since = { hurt: 9, landing: 9, spawn: 9, dodge: 0, death: 0 };

    constructor(
        body: Pose,
        readonly look: BodyLook,
        private shelf: Shelf,
    ) {
        this.body = body;
        this.#facing = body.facing;
        if (body.state === "dead") this.#since.death = CORPSE_SECONDS;
        this.#build = BUILDS[look.model];
        const { hip, shoulder, neck, nape, armLength, height } = this.#build;
        const pair = <Part>(make: (side: number) => Part): [Part, Part] => [make(-1), make(1)];

        this.root.add(this.#tumbler.add(this.#frame));
        this.#frame.position.y = -height / 2;
        this.#torso = this.#attach("torso", this.#frame, [0, hip[1], 0]);
        this.#head = this.#attach("head", this.#torso, neck);
        this.#cape = this.#attach("cape", this.#torso, nape);
        this.#legs = pair((side) => this.#attach("leg", this.#frame, hip, side));
        this.#arms = pair((side) => this.#attach("arm", this.#torso, shoulder, side));
        this.#hands = pair((side) => {
            const hand = new Mesh(undefined, this.#material);
            hand.position.y = -armLength;
            hand.rotation.order = "YXZ";

            this.#arms[side < 0 ? 0 : 1].add(hand);
            return hand;
        });
    }

    get isGone(): boolean {
        return this.#since.death >= CORPSE_SECONDS;
    }

    react(to: "hurt" | "landing" | "spawn"): void {
        this.#since[to] = 0;
    }

    /** Where the business end of its weapon is in the world. */
    weaponTip(): Vector3 {
        const length = this.#held ? STYLES[weaponLook(this.#held).model].length : 0;
        return this.#hands[0].localToWorld(new Vector3(0, length, 0));
    }

    /** `cheat` turns it a little towards the camera, as actors do on a stage. */
    update(body: Pose, seconds: number, groundY: number, cheat: number): void {
        this.#follow(body, seconds, groundY);
        this.#hold(body.weapon, body.type);
        this.root.visible = !this.isGone;
        this.root.position.set(body.x, body.y, body.z);
        // While time stands still there is nothing to ease through.
        const ease = (rate: number) => (seconds ? 1 - Math.exp(-rate * seconds) : 1);
        const facing = body.facing + cheat * Math.cos(body.facing);
        this.#facing += shortestTurn(this.#facing, facing) * ease(28);
        this.root.rotation.y = QUARTER_TURN - this.#facing;

        approach(this.#stance, this.#wantedStance(), ease(body.swing ? 60 : 16));
        this.#poseLimbs();
        this.#poseWhole();

        const flash = 1 - smoothstep(this.#since.hurt, 0.02, 0.13);
        const shimmer = body.safe ? 0.05 + 0.04 * Math.sin(this.#age * 14) : 0;
        this.#flush.setRGB(
            flash * 0.55 + shimmer / 2,
            flash * 0.14 + shimmer,
            flash * 0.08 + shimmer * 1.6,
        );
    }

    dispose(): void {
        this.root.removeFromParent();
        this.#material.dispose();
    }

    #attach(
        name: keyof Build["parts"],
        parent: Object3D,
        [x, y, z]: Build["hip"],
        side = 1,
    ): Object3D {
        const { model, hat, colour, trim, flag } = this.look;
        const build = this.#build.parts[name];
        const key = [model, name, hat, colour.getHex(), trim.getHex(), flag.getHex()].join();
        const part = build
            ? new Mesh(
                  this.shelf.get(key, (kit) => build(kit, this.look)),
                  this.#material,
              )
            : new Group();
        part.position.set(side * x, y, z);
        part.rotation.order = "YXZ";

        parent.add(part);
        return part;
    }

    #hold(weapon: Weapon | null, type: BodyType): void {
        if (weapon === this.#held) return;
        this.#held = weapon;
        const model = weapon ? weaponLook(weapon).model : "none";
        const [right, left] = this.#hands;
        right.visible = model !== "none" && this.#build.gait !== "trot";
        left.visible = right.visible && model === "daggers";
        if (!weapon || !right.visible) return;
        // A weapon grows with its reach, within what still looks wieldable.
        const { length } = STYLES[model];
        const wanted = (weapon.reach * 0.7 * this.#build.radius) / type.radius;
        for (const hand of this.#hands) {
            hand.geometry = weaponGeometry(this.shelf, weapon);
            hand.scale.setScalar(weapon.damage && length ? clamp(wanted / length, 0.85, 1.4) : 1);
        }
    }

    #follow(body: Pose, seconds: number, groundY: number): void {
        const before = this.body;
        const since = this.#since;
        this.body = body;
        this.groundY = groundY;
        this.#age += seconds;
        since.hurt += seconds;
        since.landing += seconds;
        since.spawn += seconds;
        since.dodge = body.state === "dodging" ? since.dodge + seconds : 0;
        since.death = body.state === "dead" ? since.death + seconds : 0;
        if (!seconds || body.life !== before.life) return;

        const moved = new Vector3(body.x - before.x, body.y - before.y, body.z - before.z);
        this.velocity.lerp(
            moved.divideScalar(seconds).clampLength(0, 60),
            1 - Math.exp(-20 * seconds),
        );
        const speed = Math.hypot(this.velocity.x, this.velocity.z);
        const pace = clamp(speed / (body.type.speed * TICKS_PER_SECOND || 1), 0, 1);
        const isBacking = this.#relativeHeading() ** 2 > 4;
        this.#pace = damp(this.#pace, body.state === "free" ? pace : 0, 14, seconds);
        this.#stride +=
            (isBacking ? -1 : 1) * Math.min((speed * 4.4) / body.type.height, 20) * seconds;
        this.#airborne = damp(this.#airborne, body.y - groundY > 0.08 ? 1 : 0, 18, seconds);
    }

    /** Of its motion, to the left of where it looks. */
    #relativeHeading(): number {
        return shortestTurn(Math.atan2(this.velocity.z, this.velocity.x), this.#facing);
    }

    #wantedStance(): Stance {
        const { swing, weapon, state } = this.body;
        if (swing && state !== "dead")
            return swingStance(weaponLook(swing.weapon).model, swing.step, swing.progress);
        const guard = guardOf(weapon ? weaponLook(weapon).model : "none");
        if (state === "dead") return { ...guard, ...FALLEN };
        if (state === "dodging") return { ...guard, ...TUCKED };
        if (state === "stunned")
            return { ...guard, ...DAZED, twist: Math.sin(this.#age * 9) * 0.3 };
        guard.lean = this.#pace * 0.2 * Math.cos(this.#relativeHeading());
        return approach(guard, LEAPING, this.#airborne);
    }

    #poseLimbs(): void {
        const stance = this.#stance;
        const step = Math.sin(this.#stride) * this.#pace * (1 - this.#airborne);
        const breath = Math.sin(this.#age * 2.4) * 0.03;
        const flinch = 0.55 * (1 - smoothstep(this.#since.hurt, 0.05, 0.3));
        const split = Math.max(this.#airborne * 0.7, stance.lunge * 1.5);
        const [rightArm, leftArm] = this.#arms;
        const [rightLeg, leftLeg] = this.#legs;

        this.#torso.rotation.set(stance.lean - flinch + breath / 2, stance.twist + step * 0.14, 0);
        this.#head.rotation.set(-stance.lean * 0.6 - 0.12, -stance.twist * 0.8, 0);
        this.#cape.rotation.x =
            0.1 + this.#pace * (0.6 + 0.14 * Math.sin(this.#age * 15)) + split * 0.7 + breath;
        rightLeg.rotation.x = step * 0.95 - split;
        leftLeg.rotation.x = -step * 0.95 + split;
        if (this.#build.gait === "trot") {
            rightArm.rotation.x = -step - split;
            leftArm.rotation.x = step - split;
            return;
        }
        rightArm.rotation.set(-stance.raise - step * 0.3 + breath, stance.sweep, -0.12);
        leftArm.rotation.set(-stance.offRaise + step * 0.8 - breath, stance.offSweep, 0.12);
        this.#hands[0].rotation.set(QUARTER_TURN + stance.wrist, stance.roll, 0);
        this.#hands[1].rotation.x = QUARTER_TURN + stance.offRaise * 0.8;
    }

    #poseWhole(): void {
        const { type, state } = this.body;
        const { radius, height, gait } = this.#build;
        const since = this.#since;
        const bounce =
            Math.abs(Math.cos(this.#stride)) * this.#pace * (gait === "hop" ? 0.25 : 0.07);
        const fall = smoothstep(since.death, 0, 0.35);
        const tumbler = this.#tumbler;

        tumbler.position.set(0, height / 2 + bounce - this.#stance.crouch, this.#stance.lunge);
        tumbler.position.y += Math.sin(fall * Math.PI) * 0.4 - fall * (height / 2 - radius / 2);
        tumbler.position.z -= fall * height * 0.3;
        if (state === "dodging") {
            const heading = this.#relativeHeading();
            const turns = Math.min((since.dodge * TICKS_PER_SECOND) / (type.dodge?.time ?? 1), 1);
            const axle = new Vector3(Math.cos(heading), 0, -Math.sin(heading));
            tumbler.quaternion.setFromAxisAngle(axle, turns * 2 * Math.PI);
            tumbler.position.y -= Math.sin(turns * Math.PI) * height * 0.12;
        } else if (gait === "trot") tumbler.rotation.set(0, 0, fall * QUARTER_TURN);
        else tumbler.rotation.set(-fall * QUARTER_TURN, 0, 0);

        const squash = 0.2 * Math.sin(Math.min(since.landing / 0.2, 1) * Math.PI);
        const size =
            smoothstep(since.spawn, -0.1, 0.25) *
            (1.001 - smoothstep(since.death, 1.1, CORPSE_SECONDS));
        const girth = (type.radius / radius) * (1 + squash / 2) * size;
        this.root.scale.set(girth, (type.height / height) * (1 - squash) * size, girth);
    }
}
