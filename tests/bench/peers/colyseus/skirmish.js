// The standard workload, written as a careful Colyseus user would: the game is plain objects, and
// a blow is a distance test. It has no lag compensation, events, journal or encryption.

export const TICK_HZ = 60;
const EDGE = 20;
const SWING_TICKS = 30;

const within = (value) => Math.max(-EDGE, Math.min(EDGE, value));
const anywhere = () => (2 * Math.random() - 1) * EDGE;

export class Fighter {
    intent = { sequence: 0, yaw: 0, attacks: false };
    yaw = 0;
    forwardX = 1;
    forwardZ = 0;
    swings = 0;

    constructor() {
        this.respawn();
    }

    respawn() {
        this.x = anywhere();
        this.z = anywhere();
        this.health = 100;
        this.energy = 100;
        this.swingTicksLeft = 0;
    }

    shift({ forwardX, forwardZ }, metres) {
        this.x = within(this.x + forwardX * metres);
        this.z = within(this.z + forwardZ * metres);
    }

    walk() {
        if (this.yaw !== this.intent.yaw) {
            this.yaw = this.intent.yaw;
            this.forwardX = Math.cos((this.yaw * Math.PI) / 32768);
            this.forwardZ = Math.sin((this.yaw * Math.PI) / 32768);
        }
        this.shift(this, 4 / TICK_HZ);
        this.energy = Math.min(this.energy + 20 / TICK_HZ, 100);
    }

    suffer(blow) {
        this.shift(blow, 1);
        this.health -= 25;
        if (this.health <= 0) this.respawn();
    }
}

export class Skirmish {
    fighters = [];
    bolts = [];

    constructor(onLaunch, onLanding) {
        this.onLaunch = onLaunch;
        this.onLanding = onLanding;
    }

    step() {
        for (const fighter of this.fighters) this.act(fighter);
        for (let index = this.bolts.length; index-- > 0; ) {
            if (!this.fly(this.bolts[index])) this.onLanding(this.bolts.splice(index, 1)[0]);
        }
    }

    act(fighter) {
        if (fighter.swingTicksLeft > 0) {
            if (--fighter.swingTicksLeft === SWING_TICKS / 2) this.strike(fighter);
        } else if (fighter.intent.attacks && fighter.energy >= 10) {
            fighter.intent.attacks = false;
            fighter.energy -= 10;
            fighter.swingTicksLeft = SWING_TICKS;
        } else {
            fighter.walk();
        }
    }

    strike(attacker) {
        const { x, z, yaw, forwardX, forwardZ } = attacker;
        for (const target of this.fighters) {
            const awayX = target.x - x;
            const awayZ = target.z - z;
            const isAhead = awayX * forwardX + awayZ * forwardZ >= 0;
            if (target !== attacker && isAhead && awayX * awayX + awayZ * awayZ <= 2.5 * 2.5) {
                target.suffer(attacker);
            }
        }
        if (++attacker.swings % 4 !== 0) return;
        const bolt = {
            owner: attacker,
            x,
            z,
            yaw,
            forwardX,
            forwardZ,
            ticksLeft: TICK_HZ,
            shown: null,
            key: "",
        };
        this.bolts.push(bolt);
        this.onLaunch(bolt);
    }

    // Returns whether it flies on.
    fly(bolt) {
        bolt.x += (bolt.forwardX * 20) / TICK_HZ;
        bolt.z += (bolt.forwardZ * 20) / TICK_HZ;
        for (const target of this.fighters) {
            const awayX = target.x - bolt.x;
            const awayZ = target.z - bolt.z;
            if (target === bolt.owner || awayX * awayX + awayZ * awayZ > 0.6 * 0.6) continue;
            target.suffer(bolt);
            return false;
        }
        return --bolt.ticksLeft > 0;
    }
}
