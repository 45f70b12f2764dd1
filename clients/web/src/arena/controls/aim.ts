/** Turns what is held into where to walk, face and shoot. */
import type { Intent, Pose } from "@riposte/client";
import { Vector3 } from "three";
import { shortestTurn } from "../action/figure.ts";
import type { Rig } from "../common/camera.ts";
import { above, ahead } from "../common/ink.ts";
import { areEnemies } from "../common/sides.ts";
import type { Grip } from "./device.ts";

const FAR = 30;
/** How far to either side an attack without a cursor looks for someone, in radians. */
const CONES = { steered: 0.35, walking: 1.3, standing: Math.PI };

const centreOf = (body: Pose) => above(body, body.type.height / 2);
const bearing = (from: Pose, to: Vector3 | Pose) => Math.atan2(to.z - from.z, to.x - from.x);

/** The enemy that is easiest to hit, going by distance and by the turn that it would take. */
function easiestTarget(self: Pose, bodies: Pose[], facing: number, cone: number): Pose | undefined {
    const { projectile, reach = 0 } = self.weapon ?? {};
    const range = projectile
        ? Math.max(Math.min(projectile.speed * projectile.lifetime, FAR / 2), reach)
        : reach + 1.5;
    let best: { body: Pose; effort: number } | undefined;
    for (const body of bodies) {
        if (body.state === "dead" || !areEnemies(self, body)) continue;
        const gap = new Vector3().copy(body).distanceTo(self) - body.type.radius - self.type.radius;
        const turn = Math.abs(shortestTurn(facing, bearing(self, body)));
        const effort = gap + turn * 2;
        if (gap <= range && turn <= cone && effort < (best?.effort ?? Infinity))
            best = { body, effort };
    }
    return best?.body;
}

/** Above the point, by as much as the projectile will drop on its way. */
function allowForDrop(self: Pose, point: Vector3): Vector3 {
    const shot = self.weapon?.projectile;
    if (!shot) return point;
    const ticks = Math.min(point.distanceTo(centreOf(self)) / shot.speed, shot.lifetime);
    return above(point, (shot.gravity * ticks ** 2) / 2);
}

export class Aim {
    /** Kept, so that a short flick of a stick is not undone by a body that has yet to turn. */
    #facing?: number;

    constructor(
        private rig: Rig,
        private isPlane: boolean,
    ) {}

    intent(
        { move, look, cursor, attack }: Grip,
        self: Pose,
        bodies: Pose[],
        isAttacking: boolean,
    ): Intent {
        const walk = move && (this.isPlane ? { x: move.x, y: 0 } : move);
        const pace = walk ? Math.hypot(walk.x, walk.y) : 0;
        const heading = walk && pace ? Math.atan2(walk.y, walk.x) : undefined;
        const pointed = cursor && this.rig.pointAt(cursor, centreOf(self).y);

        let facing = look ? Math.atan2(look.y, look.x) : (heading ?? this.#facing ?? self.facing);
        let aim = ahead(centreOf(self), facing, FAR / 2);
        if (this.isPlane && look)
            aim = centreOf(self).addScaledVector(new Vector3(look.x, -look.y, 0), FAR);
        if (pointed) aim = this.#underCursor(self, bodies, pointed);
        else if (isAttacking) {
            const cone = look ? CONES.steered : pace ? CONES.walking : CONES.standing;
            const target = easiestTarget(self, bodies, facing, cone);
            if (target) aim = centreOf(target);
        }
        facing = bearing(self, aim);
        if (this.isPlane) facing = aim.x < self.x ? Math.PI : 0;
        this.#facing = facing;
        return { heading, pace, facing, attack, aim: allowForDrop(self, aim) };
    }

    /** From above, a cursor cannot tell height: it takes that of an enemy whom it is on. */
    #underCursor(self: Pose, bodies: Pose[], pointed: Vector3): Vector3 {
        if (this.isPlane) return pointed;
        const eye = this.rig.camera.position;
        const sight = pointed.clone().sub(eye).normalize();
        const isUnder = (body: Pose) =>
            areEnemies(self, body) &&
            body.state !== "dead" &&
            centreOf(body).sub(eye).cross(sight).length() < body.type.height / 2;
        const target = bodies.find(isUnder);
        return target ? centreOf(target) : pointed;
    }
}
