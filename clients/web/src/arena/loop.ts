import { until } from "../kit/lifetime.ts";

/** The server wants to hear from a player this often, however slowly the picture is drawn. */
const STEER_MS = 25;
const HEAVY_FRAME_MS = 14;
const REST_MS_MAX = 200;

/** Steers and draws for each frame, and steers between frames that are too far apart. */
export function runLoop(
    steer: () => void,
    draw: (elapsedMs: number) => void,
    signal: AbortSignal,
): void {
    let drawnAt: number | undefined;
    let steeredAt = 0;
    let restUntil = 0;
    const steerNow = () => {
        steeredAt = performance.now();
        steer();
    };
    const onFrame = (now: number) => {
        request = requestAnimationFrame(onFrame);
        const start = performance.now();
        if (start < restUntil) return;
        const elapsedMs = now - (drawnAt ?? now);
        drawnAt = now;
        steerNow();
        draw(elapsedMs);
        // Heavy frames back to back would leave no time to read the server, and lag would pile up.
        const took = performance.now() - start;
        if (took > HEAVY_FRAME_MS) restUntil = start + took + Math.min(took, REST_MS_MAX);
    };
    let request = requestAnimationFrame(onFrame);
    const timer = setInterval(() => {
        if (!document.hidden && performance.now() - steeredAt >= STEER_MS) steerNow();
    }, STEER_MS / 2);
    until(
        signal,
        () => cancelAnimationFrame(request),
        () => clearInterval(timer),
    );
}
