/** Swipes and taps on the board, by finger or mouse. */
import type { Board } from "./board.ts";
import type { Move } from "./moves.ts";
import type { Direction } from "./token.ts";

const SWIPE_PIXELS = 24;

function directionOf(dx: number, dy: number): Direction {
    if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "right" : "left";
    return dy > 0 ? "down" : "up";
}

/** A swipe is one step. A tap steps towards the finger, or on the hunter itself waits. */
export function onGesture({ element, marker }: Board, make: (move: Move) => void): void {
    let start: PointerEvent | undefined;
    element.addEventListener("pointerdown", (event) => {
        if (!event.isPrimary || event.button || !(event.target instanceof HTMLCanvasElement))
            return;
        start = event;
        event.target.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
        if (pointerId !== start?.pointerId) return;
        const [dx, dy] = [clientX - start.clientX, clientY - start.clientY];
        if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
        start = undefined;
        make({ choice: "move", direction: directionOf(dx, dy) });
    });
    element.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
        if (pointerId !== start?.pointerId) return;
        start = undefined;
        const { left, top, width } = marker.getBoundingClientRect();
        const [dx, dy] = [clientX - left - width / 2, clientY - top - width / 2];
        const isOnHunter = Math.max(Math.abs(dx), Math.abs(dy)) < width / 2;
        make(isOnHunter ? { choice: "wait" } : { choice: "move", direction: directionOf(dx, dy) });
    });
    element.addEventListener("pointercancel", () => {
        start = undefined;
    });
}
