/** The admin console's commands, over the page's connection. */
import type { Cell, Client, Table } from "@riposte/client";

export type Row = Record<string, Cell>;
export type Role = "read-only" | "moderator" | "owner";

/** A long answer is cut to its first page, which is more than a screen can use. */
export async function command(client: Client, ...words: string[]): Promise<Table> {
    const table = await client.request("admin", { words });
    if (table.failure) throw new Error(table.failure);
    return table;
}

export function rowsOf({ columns, rows }: Table): Row[] {
    return rows.map((cells) =>
        Object.fromEntries(columns.map((name, i) => [name, cells[i] ?? null])),
    );
}

export async function roleOf(client: Client): Promise<Role> {
    return rowsOf(await command(client, "whoami"))[0]?.role as Role;
}
