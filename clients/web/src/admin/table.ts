/** An answer as a table. Cells are always text. */
import type { Cell, Table } from "@riposte/client";
import { type Child, h } from "../kit/dom.ts";
import { type Row, rowsOf } from "./console.ts";

const ROWS_SHOWN_MAX = 200;

function cell(value: Cell): HTMLElement {
    if (typeof value === "number") return h("td", "number", value);
    if (value instanceof Uint8Array)
        return h(
            "td",
            "muted",
            Array.from(value, (byte) => byte.toString(16).padStart(2, "0")).join(""),
        );
    // A name in a right-to-left script must not reorder its neighbours.
    return h("td", {}, h("bdi", {}, `${value ?? ""}`));
}

/** `actions` fills one more column. */
export function drawTable(table: Table, ifEmpty: string, actions?: (row: Row) => Child): Child {
    if (table.rows.length === 0) return h("p", "muted", ifEmpty);
    const shown = { ...table, rows: table.rows.slice(0, ROWS_SHOWN_MAX) };
    const named = rowsOf(shown);
    const heads = table.columns.map((name, i) =>
        h("th", { class: typeof shown.rows[0]?.[i] === "number" ? "number" : undefined }, name),
    );
    const lines = shown.rows.map((cells, i) =>
        h("tr", {}, cells.map(cell), actions && h("td", "actions", actions(named[i] as Row))),
    );
    const isCut = table.more || table.rows.length > ROWS_SHOWN_MAX;
    return [
        h(
            "div",
            "scroller",
            h(
                "table",
                {},
                h("thead", {}, h("tr", {}, heads, actions && h("th"))),
                h("tbody", {}, lines),
            ),
        ),
        isCut && h("p", "muted", `These are the first ${shown.rows.length} rows.`),
    ];
}
