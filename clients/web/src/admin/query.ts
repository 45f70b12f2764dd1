/** The SQL box. */
import type { Client } from "@riposte/client";
import { form } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { command } from "./console.ts";
import { drawTable } from "./table.ts";

export function queryPanel(client: Client): HTMLElement {
    const text = h(
        "textarea",
        { rows: 3, spellcheck: "false", "aria-label": "Query" },
        "SELECT * FROM matches ORDER BY ended_at DESC LIMIT 10",
    );
    const answer = h("div", "answer");
    const ask = form(text, "Run", async () => {
        fill(answer);
        fill(answer, drawTable(await command(client, "sql", text.value), "No rows."));
    });
    text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
        if (key === "Enter" && (ctrlKey || metaKey)) ask.requestSubmit();
    });
    return h("section", { class: "panel", id: "sql" }, h("h2", {}, "SQL"), ask, answer);
}
