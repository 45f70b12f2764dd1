/** Synthesised sound. Every call is safe at any time, and does nothing while there is silence. */
import type { Settings } from "./settings.ts";

/** Times are in seconds, and pitches in hertz. */
interface Voice {
    duration: number;
    /** From 0 to 1. */
    volume?: number;
    attack?: number;
    delay?: number;
    /** From -1, the left, to 1. */
    pan?: number;
    /** By default, `effects`. */
    into?: AudioNode;
}

export interface Tone extends Voice {
    pitch: number;
    /** The pitch that it slides to. */
    to?: number;
    wave?: OscillatorType;
}

export interface Noise extends Voice {
    /** Of the filter. */
    pitch?: number;
    to?: number;
    filter?: BiquadFilterType;
}

export interface Output {
    context: AudioContext;
    effects: GainNode;
    music: GainNode;
}

/** The settings that hold them, and their defaults. */
export const VOLUMES = { effects_volume: 0.8, music_volume: 0.6 };

/** An exponential ramp cannot reach zero. */
const INAUDIBLE = 0.0001;

/** The pitch of a MIDI note, of which 60 is middle C. */
export const note = (number: number) => 440 * 2 ** ((number - 69) / 12);

export class Sound {
    #output?: Output;
    #hiss?: AudioBuffer;

    constructor(private settings: Settings) {
        // A browser lets a page make sound only once it has been used.
        for (const name of ["pointerdown", "pointerup", "keydown"])
            addEventListener(name, () => this.#wake(), { capture: true });
        document.addEventListener("visibilitychange", () => this.#follow());
        settings.watch("muted", false, () => this.#follow());
    }

    get muted(): boolean {
        return this.settings.get("muted", false);
    }

    /** For building one's own voices. It is absent before the first click or key, while muted and
     * while the tab is hidden, and its clock then stands still. */
    get output(): Output | undefined {
        return this.#isWanted && this.#output?.context.state === "running"
            ? this.#output
            : undefined;
    }

    tone({ pitch, to, wave = "sine", ...voice }: Tone): void {
        const { output } = this;
        if (!output) return;
        const source = new OscillatorNode(output.context, { type: wave });
        this.#play(output, source, source, [pitch, to], voice);
    }

    noise({ pitch = 1200, to, filter = "bandpass", ...voice }: Noise): void {
        const { output } = this;
        if (!output) return;
        const { context } = output;
        if (!this.#hiss) {
            this.#hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
            const samples = this.#hiss.getChannelData(0);
            samples.set(samples.map(() => Math.random() * 2 - 1));
        }
        const source = new AudioBufferSourceNode(context, { buffer: this.#hiss, loop: true });
        const shaped = new BiquadFilterNode(context, { type: filter });
        source.connect(shaped);
        this.#play(output, source, shaped, [pitch, to], voice);
    }

    /** MIDI notes, `step` seconds apart. */
    jingle(notes: number[], step = 0.09, tone: Partial<Tone> = {}): void {
        for (const [index, number] of notes.entries())
            this.tone({
                wave: "triangle",
                duration: step * 4,
                ...tone,
                pitch: note(number),
                delay: (tone.delay ?? 0) + index * step,
            });
    }

    get #isWanted(): boolean {
        return !this.muted && !document.hidden;
    }

    #wake(): void {
        if (!this.#output && globalThis.AudioContext) {
            const context = new AudioContext();
            const limiter = new DynamicsCompressorNode(context);
            limiter.connect(context.destination);
            const bus = (setting: keyof typeof VOLUMES) => {
                const node = new GainNode(context);
                node.connect(limiter);
                this.settings.watch(setting, VOLUMES[setting], (volume) => {
                    node.gain.value = Math.min(Math.max(volume, 0), 1);
                });
                return node;
            };
            const [effects, music] = [bus("effects_volume"), bus("music_volume")];
            this.#output = { context, effects, music };
        }
        this.#follow();
    }

    #follow(): void {
        const context = this.#output?.context;
        void (this.#isWanted ? context?.resume() : context?.suspend())?.catch(() => {});
    }

    #play(
        { context, effects }: Output,
        source: AudioScheduledSourceNode,
        pitched: OscillatorNode | BiquadFilterNode,
        [from, to]: [number, number | undefined],
        { duration, volume = 0.3, attack = 0.005, delay = 0, pan = 0, into = effects }: Voice,
    ): void {
        const start = context.currentTime + Math.max(delay, 0);
        const end = start + Math.max(duration, attack);
        pitched.frequency.setValueAtTime(from, start);
        if (to) pitched.frequency.exponentialRampToValueAtTime(to, end);
        const envelope = new GainNode(context, { gain: 0 });
        envelope.gain
            .setValueAtTime(0, start)
            .linearRampToValueAtTime(Math.max(volume, INAUDIBLE), start + attack)
            .exponentialRampToValueAtTime(INAUDIBLE, end);
        const panner = new StereoPannerNode(context, { pan: Math.min(Math.max(pan, -1), 1) });
        pitched.connect(envelope).connect(panner).connect(into);
        source.onended = () => panner.disconnect();
        source.start(start);
        source.stop(end);
    }
}
