/** Plays a theme round and round. */
import { until } from "../kit/lifetime.ts";
import { note, type Sound, type Tone } from "../kit/sound.ts";
import type { Music } from "../stage.ts";
import { THEMES, type Theme } from "./themes.ts";

const DEGREES = "1234567abcdefg";
/** Notes are handed to the audio clock this many seconds early, so a busy page keeps the beat. */
const LOOKAHEAD = 0.4;
const WAKE_MS = 100;
const FADE_OUT = 0.5;
/** The richer a wave, the louder it seems. */
const LEAD_VOLUMES: Partial<Record<OscillatorType, number>> = { sawtooth: 0.11, square: 0.08 };

export const themes: Music["themes"] = THEMES.map(({ id, name }) => ({ id, name }));

/** The note that begins at a step, with its length in steps. */
function noteAt(pattern: string, step: number): { degree: number; length: number } | undefined {
    const at = step % pattern.length;
    const degree = DEGREES.indexOf(pattern.charAt(at));
    const held = /^-*/.exec(pattern.slice(at + 1))?.[0].length ?? 0;
    return degree < 0 ? undefined : { degree, length: 1 + held };
}

function playStep(sound: Sound, theme: Theme, step: number, delay: number, into: AudioNode): void {
    const { key, scale, lead, drums } = theme;
    const seconds = 60 / theme.tempo;
    const [melody, chords] = [theme.melody.replaceAll(" ", ""), theme.chords.replaceAll(" ", "")];
    const root = noteAt(chords, Math.floor(step / drums.length))?.degree ?? 0;
    const play = (degree: number, octave: number, steps: number, tone: Partial<Tone>) => {
        const number = key + 12 * (octave + Math.floor(degree / 7)) + (scale[degree % 7] ?? 0);
        sound.tone({ pitch: note(number), duration: steps * seconds, delay, into, ...tone });
    };

    // A tone dies away quickly, so each is given longer than it is written.
    const tune = noteAt(melody, step);
    if (tune) {
        const volume = LEAD_VOLUMES[lead] ?? 0.2;
        const [degree, steps] = [tune.degree, 2 + tune.length * 2.2];
        const echo = { delay: delay + 3 * seconds, volume: 0.04, pan: 0.5 };
        play(degree, 0, steps, { wave: lead, volume, attack: 0.015 });
        play(degree, 1, steps, echo);
    }
    const bass = noteAt(theme.bass, step);
    if (bass) play(root + bass.degree, -2, 1 + bass.length * 2, { wave: "triangle", volume: 0.3 });
    const harp = noteAt(theme.harp, step);
    if (harp) play(root + harp.degree, -1, 3, { wave: "triangle", volume: 0.08, pan: -0.4 });
    if (step % drums.length === 0)
        for (const above of [0, 2, 4])
            play(root + above, -1, drums.length * 2.5, { volume: 0.06, attack: seconds * 2 });

    const drum = drums.charAt(step % drums.length);
    const beat = { delay, into, duration: 0.18 };
    if (drum === "k") sound.tone({ ...beat, pitch: 140, to: 42, volume: 0.45 });
    if (drum === "t") sound.tone({ ...beat, pitch: 170, to: 80, volume: 0.3, duration: 0.3 });
    if (drum === "s") sound.noise({ ...beat, pitch: 1900, volume: 0.22 });
    if (drum === "h") sound.noise({ ...beat, pitch: 6000, volume: 0.14, duration: 0.06 });
}

/** "none" is silence, and an unknown id is the first theme. */
export const playTheme: Music["playTheme"] = (sound, id, signal) => {
    if (id === "none") return;
    const theme = THEMES.find((each) => each.id === id) ?? (THEMES[0] as Theme);
    let fader: GainNode | undefined;
    let softener: BiquadFilterNode | undefined;
    let [step, due] = [0, 0];

    const timer = setInterval(() => {
        if (!sound.output) return;
        const { context, music } = sound.output;
        if (!softener) {
            softener = new BiquadFilterNode(context, { frequency: 4200 });
            fader = new GainNode(context, { gain: 0.7 });
            softener.connect(fader).connect(music);
        }
        const now = context.currentTime;
        for (due = Math.max(due, now); due < now + LOOKAHEAD; due += 60 / theme.tempo)
            playStep(sound, theme, step++, due - now, softener);
    }, WAKE_MS);

    until(signal, () => {
        clearInterval(timer);
        fader?.gain.setTargetAtTime(0, fader.context.currentTime, FADE_OUT / 5);
        setTimeout(() => fader?.disconnect(), FADE_OUT * 1000);
    });
};
