/** The battle themes. A step is half a beat, and a bar has as many as its patterns have. */

export interface Theme {
    id: string;
    name: string;
    /** Steps a minute. */
    tempo: number;
    /** The MIDI note of the melody's first degree. */
    key: number;
    /** The semitones of the seven degrees. */
    scale: number[];
    /** The degree that each bar's chord stands on. */
    chords: string;
    /** Bars, parted by spaces. 1 to 7 are degrees, a to g those an octave up, `-` holds a note and
     * `.` rests. */
    melody: string;
    /** One bar each, in the same signs, counted from the chord's root. */
    bass: string;
    harp: string;
    /** One bar: `k` is the kick, `s` the snare, `t` a tom and `h` the hat. */
    drums: string;
    lead: OscillatorType;
}

const MINOR = [0, 2, 3, 5, 7, 8, 10];
const HARMONIC_MINOR = [0, 2, 3, 5, 7, 8, 11];
const DORIAN = [0, 2, 3, 5, 7, 9, 10];
const MAJOR = [0, 2, 4, 5, 7, 9, 11];

export const THEMES: Theme[] = [
    {
        id: "steel",
        name: "Crossed steel",
        tempo: 296,
        key: 57,
        scale: MINOR,
        chords: "1167 1145 6731 4677",
        melody:
            "5--a-bc- b-a-5--- 6--a-cd- b--a7--- 5--a-bc- e-d-c-a- d--c-a6- 7---5-7- " +
            "c--a6-ac d--b7-bd e--d-c7- a---..ac d-f-e-d- c-e-c-a- b--7-bd- g---d-b-",
        bass: "11a11a15",
        harp: "135a5353",
        drums: "khshkksh",
        lead: "sawtooth",
    },
    {
        id: "wilds",
        name: "Over the hills",
        tempo: 336,
        key: 62,
        scale: DORIAN,
        chords: "1171 1345 3741 3471",
        melody:
            "1-35-5 a-5543 2-47-4 321--. 1-35-5 7-5357 a-6456 7-55-- " +
            "c-b7-5 b-a7-4 6-ab-a 5-3567 c-b7-c d-ba-6 7-4234 1---..",
        bass: "1-15-5",
        harp: "15a5c5",
        drums: "t.hs.t",
        lead: "triangle",
    },
    {
        id: "night",
        name: "Night of mirrors",
        tempo: 216,
        key: 64,
        scale: HARMONIC_MINOR,
        chords: "1645 1625 4151 6455",
        melody:
            "5---3-5- 6---a--- 6-5-4-6- 5---2--- 5---a-b- c---a-6- b-a-6-4- 5---7--- " +
            "d--ca-6- c--ba-5- 7-b-e-d- c---a--- c-a-6-a- d-a-6-4- 5--67-b- 7-------",
        bass: "1--1--5-",
        harp: "15ac5ac5",
        drums: "k..ht..h",
        lead: "sine",
    },
    {
        id: "arcade",
        name: "Last coin",
        tempo: 336,
        key: 60,
        scale: MAJOR,
        chords: "1564 1545 4536 2455",
        melody:
            "5.5a.bc- b.7.5--. 6.6a.ce- d.c.a--. 5.5a.bc- e.b.7-b. a.6.4-6a b---.567 " +
            "a-ad-ca- b-be-db- e-7-e-g- f--ec--. d-f-d-b- a-d-f-d- e.e.d.b. 7.5.6.7.",
        bass: "1a1a1a5a",
        harp: ".3.5.3.5",
        drums: "khshkhss",
        lead: "square",
    },
];
