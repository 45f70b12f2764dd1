/** A weapon's picture, drawn from its model, so that every pack has them. */
import type { Weapon } from "@riposte/client";
import { Box2, Color, Triangle, Vector2, Vector3 } from "three";
import { h } from "../../kit/dom.ts";
import { weaponGeometry } from "../models/items.ts";
import type { Shelf } from "../models/kit.ts";

const SIZE = 96;
const LIGHT = new Vector3(0.7, 0.5, 0.5).normalize();

export function weaponIcon(shelf: Shelf, weapon: Weapon): HTMLElement {
    const canvas = h("canvas", {
        class: "arena-icon",
        width: SIZE,
        height: SIZE,
        role: "img",
        "aria-label": weapon.name,
    });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    const geometry = weaponGeometry(shelf, weapon);
    const [positions, colours] = [
        geometry.getAttribute("position"),
        geometry.getAttribute("color"),
    ];
    if (!pen) return canvas;
    if (!positions.count) {
        // Teeth and fists have no model: three claw marks stand for them.
        pen.fillStyle = "#f1e8d2";
        for (const x of [0, 20, 40])
            pen.fill(
                new Path2D(`M${x + 44} 16Q${x + 18} 40 ${x + 12} 80Q${x + 34} 54 ${x + 44} 16`),
            );
        return canvas;
    }

    // It is seen from +x, and lies from the bottom left to the top right.
    const flatten = ({ y, z }: Vector3) => new Vector2(y + z, z - y);
    const faces = Array.from({ length: positions.count / 3 }, (_, face) => ({
        shape: new Triangle().setFromAttributeAndIndices(
            positions,
            face * 3,
            face * 3 + 1,
            face * 3 + 2,
        ),
        colour: new Color().fromBufferAttribute(colours, face * 3),
    }));
    const bounds = new Box2().setFromPoints(
        faces.flatMap(({ shape: { a, b, c } }) => [a, b, c].map(flatten)),
    );
    const [middle, span] = [bounds.getCenter(new Vector2()), bounds.getSize(new Vector2())];
    const scale = (SIZE * 0.88) / Math.max(span.x, span.y);
    // Outlining each face closes the seams, and keeps a thin shaft visible when it is small.
    Object.assign(pen, { lineWidth: 3, lineJoin: "round" });
    const depth = ({ a, b, c }: Triangle) => a.x + b.x + c.x;
    for (const { shape, colour } of faces.sort((a, b) => depth(a.shape) - depth(b.shape))) {
        const normal = shape.getNormal(new Vector3());
        if (normal.x <= 0) continue;
        pen.fillStyle = colour
            .multiplyScalar(0.45 + 0.9 * Math.max(normal.dot(LIGHT), 0))
            .getStyle();
        pen.strokeStyle = pen.fillStyle;
        pen.beginPath();
        for (const corner of [shape.a, shape.b, shape.c]) {
            const { x, y } = flatten(corner)
                .sub(middle)
                .multiplyScalar(scale)
                .addScalar(SIZE / 2);
            pen.lineTo(x, y);
        }
        pen.closePath();
        pen.fill();
        pen.stroke();
    }
    return canvas;
}
