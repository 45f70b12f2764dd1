/** The sounds of the turn modes. */
import type { Sound } from "../kit/sound.ts";

export type Play = (sound: Sound) => void;

const hiss =
    (pitch: number, to: number, duration: number, volume: number, attack = 0.005): Play =>
    (sound) =>
        sound.noise({ pitch, to, duration, volume, attack });

const glide =
    (wave: OscillatorType, pitch: number, to: number, duration: number, volume: number): Play =>
    (sound) => {
        // No two blows are quite alike.
        const drift = 0.96 + Math.random() * 0.08;
        sound.tone({ wave, pitch: pitch * drift, to: to * drift, duration, volume });
    };

const notes =
    (numbers: number[], step: number, volume = 0.16, wave: OscillatorType = "triangle"): Play =>
    (sound) =>
        sound.jingle(numbers, step, { volume, wave });

const together =
    (...plays: Play[]): Play =>
    (sound) => {
        for (const play of plays) play(sound);
    };

const thump = glide("sine", 170, 50, 0.18, 0.55);

/** What a skill's `meta.sound` may name. */
export const SKILL_SOUNDS = {
    swish: hiss(900, 4200, 0.18, 0.5, 0.04),
    thrust: hiss(2800, 900, 0.12, 0.5, 0.02),
    flick: hiss(4200, 6500, 0.07, 0.4),
    thud: together(glide("sine", 120, 38, 0.3, 0.7), hiss(400, 120, 0.2, 0.5)),
    rend: together(hiss(3200, 500, 0.3, 0.55), glide("sawtooth", 240, 70, 0.22, 0.14)),
    snap: together(hiss(5200, 2400, 0.06, 0.5), glide("triangle", 2100, 1300, 0.12, 0.14)),
    twang: together(glide("sawtooth", 330, 190, 0.16, 0.14), hiss(1800, 5000, 0.2, 0.25, 0.05)),
    roar: together(hiss(220, 900, 0.5, 0.8, 0.08), glide("sawtooth", 90, 55, 0.45, 0.12)),
    hiss: hiss(6000, 2200, 0.55, 0.3, 0.08),
    chime: notes([84, 88, 91, 96], 0.055, 0.11, "sine"),
};

export const SOUNDS = {
    tick: glide("square", 1200, 1150, 0.035, 0.06),
    point: glide("sine", 760, 800, 0.045, 0.09),
    pick: notes([76, 83], 0.04, 0.12),
    refuse: glide("square", 150, 110, 0.11, 0.07),
    ready: notes([72, 79], 0.07, 0.1),
    rewind: glide("triangle", 720, 260, 0.16, 0.16),
    restart: notes([79, 74, 71, 67], 0.045, 0.12),
    hit: together(thump, hiss(1500, 400, 0.09, 0.4)),
    critical: together(thump, hiss(3000, 300, 0.3, 0.7), glide("square", 1320, 660, 0.2, 0.1)),
    clang: together(glide("square", 620, 600, 0.14, 0.07), glide("sine", 1730, 1700, 0.3, 0.14)),
    miss: hiss(700, 1800, 0.2, 0.2, 0.08),
    cast: together(glide("sine", 260, 1040, 0.45, 0.13), hiss(1200, 6000, 0.45, 0.12, 0.3)),
    reflect: notes([100, 93, 105, 98], 0.04, 0.12, "sine"),
    heal: notes([72, 76, 79], 0.06, 0.12, "sine"),
    boon: notes([67, 74, 79], 0.05, 0.1),
    bane: notes([66, 63, 57], 0.06, 0.06, "sawtooth"),
    fall: together(glide("sawtooth", 260, 45, 0.5, 0.14), thump),
    step: hiss(520, 260, 0.06, 0.3),
    push: hiss(180, 320, 0.2, 0.7, 0.03),
    blast: together(glide("sine", 110, 28, 0.7, 0.9), hiss(1400, 70, 0.8, 1)),
    coin: notes([88, 95], 0.06, 0.12),
    latch: together(glide("square", 300, 200, 0.05, 0.1), hiss(2400, 1800, 0.04, 0.3)),
    door: together(hiss(140, 380, 0.4, 0.6, 0.05), glide("sawtooth", 70, 105, 0.35, 0.07)),
    escape: notes([67, 72, 76, 79, 84], 0.055),
};
