/** The arena's sounds. */
import type { Noise, Sound, Tone } from "../../kit/sound.ts";
import type { WeaponSound } from "./looks.ts";

/** A layer with a `wave` is a tone, and any other is filtered noise. */
type Layer = (Tone & { wave: OscillatorType }) | Noise;

const notes = (wave: OscillatorType, step: number, ...pitches: number[]): Layer[] =>
    pitches.map((pitch, i) => ({
        wave,
        pitch,
        delay: i * step,
        duration: step * 3.5,
        volume: 0.18,
    }));

const SWINGS: Record<WeaponSound, Layer[]> = {
    swish: [{ pitch: 700, to: 3200, attack: 0.06, duration: 0.2, volume: 0.45 }],
    flick: [{ pitch: 2600, to: 5200, attack: 0.02, duration: 0.09, volume: 0.35 }],
    thrust: [{ pitch: 2400, to: 600, attack: 0.03, duration: 0.18, volume: 0.45 }],
    thud: [
        { pitch: 180, to: 700, attack: 0.08, duration: 0.26, volume: 0.6 },
        { wave: "sine", pitch: 95, to: 38, delay: 0.08, duration: 0.3, volume: 0.4 },
    ],
    twang: [
        { wave: "triangle", pitch: 330, to: 150, delay: 0.06, duration: 0.2 },
        { pitch: 4200, to: 1600, delay: 0.06, duration: 0.16, volume: 0.2 },
    ],
    rend: [
        { pitch: 3000, to: 450, attack: 0.05, duration: 0.28, volume: 0.45 },
        { wave: "sawtooth", pitch: 150, to: 70, attack: 0.05, duration: 0.24, volume: 0.07 },
    ],
    roar: [{ filter: "lowpass", pitch: 1800, to: 260, attack: 0.07, duration: 0.5, volume: 0.5 }],
    snap: [
        { wave: "sawtooth", pitch: 210, to: 95, attack: 0.02, duration: 0.12, volume: 0.12 },
        { pitch: 2200, delay: 0.07, duration: 0.04 },
    ],
};

const NOISES = {
    ...SWINGS,
    hit: [
        { wave: "triangle", pitch: 220, to: 55, duration: 0.16, volume: 0.55 },
        { pitch: 2600, to: 700, duration: 0.1, volume: 0.55 },
    ],
    hurt: [{ wave: "sawtooth", pitch: 160, to: 70, duration: 0.22, volume: 0.16 }],
    clink: [
        { wave: "square", pitch: 1870, duration: 0.07, volume: 0.05 },
        { wave: "sine", pitch: 2790, duration: 0.22, volume: 0.12 },
    ],
    knock: [{ filter: "lowpass", pitch: 1100, to: 300, duration: 0.09, volume: 0.4 }],
    dodge: [{ pitch: 1500, to: 350, attack: 0.04, duration: 0.26, volume: 0.35 }],
    jump: [{ wave: "sine", pitch: 190, to: 360, duration: 0.12, volume: 0.14 }],
    land: [{ filter: "lowpass", pitch: 420, to: 120, duration: 0.12, volume: 0.4 }],
    draw: [
        { filter: "highpass", pitch: 3000, to: 7000, attack: 0.03, duration: 0.16, volume: 0.14 },
    ],
    door: [
        { filter: "lowpass", pitch: 160, to: 520, attack: 0.05, duration: 0.6, volume: 0.7 },
        { wave: "sawtooth", pitch: 62, to: 96, attack: 0.05, duration: 0.5, volume: 0.09 },
    ],
    signal: notes("sine", 0.12, 392, 587),
    stun: notes("sine", 0.06, 1568, 1319, 1568),
    death: [
        { wave: "sawtooth", pitch: 240, to: 45, duration: 0.5, volume: 0.14 },
        { filter: "lowpass", pitch: 900, to: 90, duration: 0.45, volume: 0.5 },
    ],
    spawn: [{ wave: "sine", pitch: 260, to: 1040, attack: 0.1, duration: 0.45, volume: 0.12 }],
    pickup: notes("triangle", 0.06, 659, 880, 1319),
    kill: notes("triangle", 0.07, 784, 1175),
    count: notes("triangle", 0.06, 587),
    horn: notes("sawtooth", 0.17, 147, 220, 294).map((layer) => ({
        ...layer,
        attack: 0.05,
        volume: 0.11,
    })),
} satisfies Record<string, Layer[]>;

export type NoiseName = keyof typeof NOISES;

export interface Playing {
    volume?: number;
    pan?: number;
    /** Multiplies every pitch. */
    pitch?: number;
}

export function play(
    sound: Sound,
    name: NoiseName,
    { volume = 1, pan = 0, pitch = 1 }: Playing = {},
): void {
    for (const layer of NOISES[name] as Layer[]) {
        const played = {
            ...layer,
            pitch: (layer.pitch ?? 1000) * pitch,
            to: layer.to && layer.to * pitch,
            volume: (layer.volume ?? 0.3) * volume,
            pan,
        };
        if ("wave" in layer) sound.tone(played);
        else sound.noise(played);
    }
}
