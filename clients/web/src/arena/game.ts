/** One mounted arena: it reads the controls, asks the room for a scene, and draws it. */
import {
    type ArenaRoom,
    type BodyType,
    type Point,
    type Scene,
    TICKS_PER_SECOND,
} from "@riposte/client";
import { MathUtils, Scene as Stage3D, Vector3 } from "three";
import { h } from "../kit/dom.ts";
import { until } from "../kit/lifetime.ts";
import type { StageContext } from "../stage.ts";
import { drawAura, drawFooting } from "./action/marks.ts";
import { Overlay } from "./action/overlay.ts";
import { Particles } from "./action/particles.ts";
import { Things } from "./action/things.ts";
import { Troupe } from "./action/troupe.ts";
import { Rig } from "./common/camera.ts";
import type { Frame } from "./common/frame.ts";
import { ahead, Ink } from "./common/ink.ts";
import { LEVELS } from "./common/quality.ts";
import { areEnemies, Sides } from "./common/sides.ts";
import { Aim } from "./controls/aim.ts";
import { Controls } from "./controls/controls.ts";
import type { Command, Grip } from "./controls/device.ts";
import { type Director, directorOf } from "./controls/director.ts";
import { Pilot } from "./controls/pilot.ts";
import { Cues } from "./cues.ts";
import { Hud } from "./hud/hud.ts";
import { runLoop } from "./loop.ts";
import { Shelf } from "./models/kit.ts";
import { type Gpu, Screen } from "./screen.ts";
import { World } from "./world/world.ts";

const FRAME_SECONDS_MAX = 0.25;
/** More than this between two frames is a jump in time, not a slow frame. */
const JUMP_TICKS = 2 * TICKS_PER_SECOND;
const QUALITIES = ["auto", ...LEVELS.map(({ name }) => name)];

export class Game {
    #stage = new Stage3D();
    #shelf = new Shelf();
    #ink = new Ink();
    #particles = new Particles();
    #director: Director;
    #element: HTMLElement;
    #screen: Screen;
    #rig: Rig;
    #world: World;
    #sides: Sides;
    #troupe: Troupe;
    #things: Things;
    #overlay: Overlay;
    #hud: Hud;
    #cues: Cues;
    #controls: Controls;
    #pilot?: Pilot;
    /** The height of the pack's hero, over that of the one the scenery was drawn for. */
    #unit: number;

    #scene: Scene;
    #grip: Grip = {};
    #time = 0;

    constructor(
        private context: StageContext<ArenaRoom>,
        gpu: Gpu,
    ) {
        const { root, room, role, settings, sound, signal } = context;
        const { map } = room;
        const body = room.pack.bodies[room.rules.body] as BodyType;
        const obey = (command: Command) => this.#obey(command);
        const [shelf, particles] = [this.#shelf, this.#particles];

        this.#screen = new Screen(gpu, settings.get("arena_quality", "auto"));
        this.#scene = room.scene();
        this.#unit = Math.max(body.height / 1.8, body.radius / 0.9, 0.5);
        this.#rig = new Rig(map, this.#unit);
        this.#world = new World(this.#stage, map, this.#unit, room.boxes());
        this.#sides = new Sides(room);
        this.#director = directorOf(room);
        this.#troupe = new Troupe(shelf, this.#sides, this.#world, map.plane ? 0.4 : 0);
        this.#things = new Things(room, shelf, this.#world, this.#ink, particles);
        this.#overlay = new Overlay(room);
        this.#hud = new Hud(context, this.#rig, this.#sides, shelf, obey);
        this.#cues = new Cues({
            room,
            sound,
            particles,
            rig: this.#rig,
            troupe: this.#troupe,
            sides: this.#sides,
            hud: this.#hud,
        });
        this.#stage.add(
            this.#troupe.root,
            this.#things.root,
            this.#ink.mesh,
            this.#overlay.ink.mesh,
        );
        if (role === "player") this.#pilot = new Pilot(room, new Aim(this.#rig, map.plane));

        const surface = this.#screen.canvas;
        const isPlaying = () => role === "player" && !room.ending;
        this.#controls = new Controls({
            root,
            surface,
            body,
            isPlane: map.plane,
            isPlaying,
            obey,
            signal,
        });
        this.#element = h(
            "div",
            { class: "arena", "data-role": role },
            surface,
            role === "player" && this.#controls.touch.element,
            this.#hud.element,
        );
        root.append(this.#element);
        this.#run();
    }

    #run(): void {
        const { root, settings, signal } = this.context;
        const resize = () => {
            for (const part of [this.#screen, this.#rig])
                part.resize(root.clientWidth, root.clientHeight);
        };
        const observer = new ResizeObserver(resize);
        runLoop(
            () => this.#steer(),
            (elapsedMs) => this.#draw(elapsedMs),
            signal,
        );
        resize();
        observer.observe(root);
        settings.watch(
            "arena_quality",
            "auto",
            (wanted) => Object.assign(this.#screen, { wanted }),
            signal,
        );
        until(signal, () => {
            observer.disconnect();
            this.#element.remove();
            this.#troupe.clear();
            for (const part of [
                this.#things,
                this.#ink,
                this.#overlay.ink,
                this.#world,
                this.#shelf,
                this.#screen,
            ])
                part.dispose();
        });
    }

    #obey(command: Command): void {
        const { settings } = this.context;
        if (command === "overlay")
            settings.set("arena_overlay", !settings.get("arena_overlay", false));
        else if (command === "quality") {
            const next = (QUALITIES.indexOf(this.#screen.wanted) + 1) % QUALITIES.length;
            settings.set("arena_quality", QUALITIES[next] as string);
        } else if (command === "next" || command === "previous") {
            const step = command === "next" ? 1 : -1;
            if (this.#pilot) this.#pilot.cycle(step, this.#scene);
            else this.#director.cycle(step, this.#scene.bodies);
        } else this.#pilot?.press(command, this.#scene);
    }

    #steer(): void {
        this.#grip = this.#controls.read();
        this.#pilot?.steer(this.#grip, this.#scene);
    }

    #draw(elapsedMs: number): void {
        const { room, settings } = this.context;
        const screen = this.#screen;
        const frame = this.#nextFrame(elapsedMs);
        const realSeconds = Math.min(elapsedMs / 1000, FRAME_SECONDS_MAX);
        const hasOverlay = settings.get("arena_overlay", false);
        const [rig, world] = [this.#rig, this.#world];

        rig.follow(...this.#shot(frame), realSeconds);
        world.update(rig, screen.level);
        world.workDoors(room.boxes(frame.scene.state), realSeconds, (at) => this.#cues.door(at));
        world.cutaway.reveal(
            room.map.plane ? undefined : frame.followed,
            rig.camera.position,
            world.standing,
            realSeconds,
        );
        this.#troupe.update(frame, rig, screen.level);
        this.#cues.play(frame);
        this.#drawInk(frame);
        this.#overlay.ink.begin(rig.camera);
        if (hasOverlay) this.#overlay.draw(frame.scene, (at) => !!rig.spotOf(at, 0.3));
        this.#overlay.ink.end();
        for (const { root } of [this.#troupe, this.#things])
            root.traverse((part) => {
                part.castShadow = screen.level.hasMovingShadows;
            });
        screen.draw(this.#stage, rig.camera, world.sun);

        const { device } = this.#controls;
        const { name } = screen.level;
        const quality = name === screen.wanted ? name : `Auto: ${name}`;
        this.#hud.update(frame, {
            device,
            grip: this.#grip,
            hasOverlay,
            isPictureLost: screen.isLost,
            quality,
        });
        if (this.#element.dataset.device !== device) this.#element.dataset.device = device;
        if (this.#element.dataset.quality !== name) this.#element.dataset.quality = name;
    }

    #nextFrame(elapsedMs: number): Frame {
        const { room } = this.context;
        const speed = this.context.speed();

        const scene = room.scene();
        const ticks = scene.tick - this.#scene.tick;
        this.#scene = scene;
        if (ticks < -TICKS_PER_SECOND / 2 || ticks > JUMP_TICKS * Math.max(speed, 1))
            this.#forget();
        else if (elapsedMs) this.#screen.governor.note(elapsedMs);

        // A paused replay still moves when it is stepped, and one that has ended plays itself out.
        const isPaused = room.roster.paused || (room.replay?.paused && !room.replay.result);
        const passed = isPaused ? ticks / TICKS_PER_SECOND : (elapsedMs / 1000) * speed;
        const seconds = MathUtils.clamp(passed, 0, FRAME_SECONDS_MAX * speed);
        const followed = this.#pilot ? scene.self : this.#director.followed(scene.bodies);
        const bodies = new Map(scene.bodies.map((body) => [body.id, body]));
        this.#time += seconds;
        return { scene, bodies, match: scene.state.first("match"), followed, speed, seconds };
    }

    /** After a hidden tab or a seek, nothing that was showing belongs to the present. */
    #forget(): void {
        for (const part of [this.#troupe, this.#particles, this.#hud]) part.clear();
        this.#rig.cut();
    }

    /** Where the camera should look, and how far back it should stand. */
    #shot({ followed, scene }: Frame): [target: Point, zoom: number] {
        const { map } = this.context.room;
        if (!followed) {
            const span = Math.max(map.width * 0.6, map.plane ? 0 : map.depth * 0.9) / this.#unit;
            return [new Vector3(), MathUtils.clamp(span / 12.5, 1, 3)];
        }
        const isDown = followed.state === "dead";
        const isOut =
            isDown &&
            this.context.room.rules.sides === "coop" &&
            !scene.state.first("match")?.lives;
        const body =
            (isOut && scene.bodies.find(({ seat, state }) => seat >= 0 && state !== "dead")) ||
            followed;
        const lead = ahead(body, body.facing, (map.plane ? 1.2 : 0.5) * this.#unit);
        return [lead, isDown || !this.#pilot ? 1.15 : 1];
    }

    #drawInk(frame: Frame): void {
        const { followed, seconds, scene } = frame;
        const ink = this.#ink;
        const living = [...this.#troupe.figures.values()].filter(
            ({ body }) => body.state !== "dead",
        );
        ink.begin(this.#rig.camera);
        for (const figure of living) {
            const { body } = figure;
            const isThreat = !followed || areEnemies(followed, body);
            drawFooting(ink, figure, {
                colour: this.#sides.colour(body),
                isFollowed: body.id === followed?.id,
                isThreat,
            });
        }
        this.#things.draw(scene, this.#time, seconds);
        for (const figure of living) drawAura(ink, this.#particles, figure, this.#time, seconds);
        this.#particles.draw(ink, seconds);
        this.#world.drawAir(ink, this.#rig.focus, this.#time);
        ink.end();
    }
}
