/** The canvas, and drawing on it at the quality that is set or that the machine can bear. */
import {
    BasicShadowMap,
    type Camera,
    type DirectionalLight,
    Mesh,
    PCFShadowMap,
    type Scene,
    WebGLRenderer,
} from "three";
import { h } from "../kit/dom.ts";
import { Governor, LEVELS, type Level } from "./common/quality.ts";

export type Gpu = "hardware" | "software" | "none";

/** Asked of a canvas of its own, since antialiasing must be chosen before a context is made. */
export function findGpu(): Gpu {
    const gl = h("canvas").getContext("webgl2");
    if (!gl) return "none";
    const names = gl.getExtension("WEBGL_debug_renderer_info");
    const name = gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    return /swiftshader|llvmpipe|software|basic render/i.test(name) ? "software" : "hardware";
}

export class Screen {
    readonly canvas = h("canvas", "arena-canvas");
    readonly governor: Governor;

    #renderer: WebGLRenderer;
    #applied?: Level;
    #size = { width: 1, height: 1 };

    /** `wanted` is a level's name; anything else leaves it to the governor. */
    constructor(
        gpu: Gpu,
        public wanted: string,
    ) {
        this.governor = new Governor(gpu === "software" ? 2 : 0);
        // An opaque canvas spares the browser blending it, and three.js never makes one itself.
        const context = this.canvas.getContext("webgl2", {
            alpha: false,
            antialias: gpu === "hardware" || this.level.isFine,
            powerPreference: "high-performance",
        }) as WebGL2RenderingContext;
        this.#renderer = new WebGLRenderer({ canvas: this.canvas, context });
        this.#renderer.shadowMap.enabled = true;
        this.canvas.addEventListener("webglcontextrestored", () => {
            this.#applied = undefined;
        });
    }

    get level(): Level {
        return LEVELS.find(({ name }) => name === this.wanted) ?? this.governor.level;
    }

    /** The browser has taken the context away, and may give it back. */
    get isLost(): boolean {
        return this.#renderer.getContext().isContextLost();
    }

    resize(width: number, height: number): void {
        this.#size = { width: Math.max(width, 1), height: Math.max(height, 1) };
        this.#applied = undefined;
    }

    draw(scene: Scene, camera: Camera, sun: DirectionalLight): void {
        if (this.#applied !== this.level) this.#apply(this.level, scene, sun);
        this.#renderer.render(scene, camera);
    }

    /** A page may have only a few contexts, so this one is not left to the garbage collector. */
    dispose(): void {
        this.#renderer.dispose();
        if (!this.isLost) this.#renderer.forceContextLoss();
    }

    #apply(level: Level, scene: Scene, sun: DirectionalLight): void {
        const { width, height } = this.#size;
        const { shadowMap } = this.#renderer;
        const ratio = Math.min(devicePixelRatio, 2, Math.sqrt(level.pixels / (width * height)));
        this.#applied = level;
        this.#renderer.setDrawingBufferSize(width, height, ratio);
        shadowMap.type = level.isFine ? PCFShadowMap : BasicShadowMap;
        sun.shadow.autoUpdate = level.hasMovingShadows;
        sun.shadow.needsUpdate = true;
        sun.shadow.radius = 2;
        sun.shadow.mapSize.setScalar(level.shadowMap);
        sun.shadow.dispose();
        sun.shadow.map = null;
        scene.traverse((part) => {
            if (part instanceof Mesh) part.material.needsUpdate = true;
        });
    }
}
