/** Registering, logging in and out, the password, export and deletion. */
import type { Client } from "@riposte/client";
import { button, field, form, row } from "../../kit/controls.ts";
import { confirm, openDialog } from "../../kit/dialog.ts";
import { type Child, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { toast } from "../../kit/toasts.ts";
import type { Screen } from "../app.ts";
import { page } from "../lobby/frame.ts";

const nameInput = () =>
    h("input", { required: true, autocomplete: "username", autocapitalize: "none" });
const passwordInput = (age: "current" | "new") =>
    h("input", { type: "password", required: true, autocomplete: `${age}-password` });

const section = (title: string, about: string, ...content: Child[]) =>
    h(
        "section",
        { class: "panel stack", "aria-label": title },
        h("h2", {}, title),
        h("p", "note", about),
        content,
    );

function register(client: Client): HTMLElement {
    const [name, password] = [nameInput(), passwordInput("new")];
    const submit = async () => {
        const account = await client.register(name.value, password.value);
        toast(icon("check"), "You are registered.", h("span", "name", account.name));
    };
    return section(
        "Register",
        "Pick a name. You keep all that you have earned, and can log in from anywhere.",
        form([field("Name", name), field("Password", password)], "Register", submit),
    );
}

function logIn(client: Client): HTMLElement {
    const [name, password] = [nameInput(), passwordInput("current")];
    const submit = async () => {
        const { stats } = await client.request("profile");
        const warning = "This guest has played matches, and there is no way back to it.";
        if (stats.matches && !(await confirm("Leave this guest behind?", warning, "Log in")))
            return;
        await client.login({ name: name.value, password: password.value });
    };
    return section(
        "Log in",
        "If you have an account already.",
        form([field("Name", name), field("Password", password)], "Log in", submit, ""),
    );
}

function changePassword(client: Client): HTMLElement {
    const [old, fresh] = [passwordInput("current"), passwordInput("new")];
    const fields = [field("Current password", old), field("New password", fresh)];
    const made = form(fields, "Change password", async () => {
        await client.request("change_password", { password: old.value, new_password: fresh.value });
        made.reset();
        toast(icon("check"), "Your password is changed.");
    });
    return section("Password", "Changing it logs you out everywhere else.", made);
}

async function download(client: Client): Promise<void> {
    const readable = (_: string, value: unknown) =>
        value instanceof Uint8Array ? [...value] : value;
    const text = JSON.stringify(await client.exportAccount(), readable, 2);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: "riposte-account.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function openDeletion(client: Client): void {
    const password = client.account?.guest ? undefined : passwordInput("current");
    const fields = [
        h("p", "muted", "Your name, progress and records go for good."),
        password && field("Password", password),
    ];
    const erase = () => client.deleteAccount(password?.value);
    openDialog("Delete this account?", form(fields, "Delete for good", erase, "danger"));
}

export const accountScreen: Screen = ({ client }) => {
    const isGuest = client.account?.guest;
    const insecure = section(
        "Passwords are off",
        "This connection is not encrypted, so the server takes no passwords over it. " +
            "You can play on, and this browser remembers you.",
    );
    const passwords = isGuest ? [register(client), logIn(client)] : changePassword(client);
    const leaving = section(
        "Log out",
        "You go on as a new guest.",
        row(
            button("Log out", () => client.logout()),
            button("Log out everywhere", () => client.logout({ everywhere: true })),
        ),
    );
    const data = section(
        "Your data",
        "Take a copy of all that the server holds about you, or have it erased.",
        row(
            button("Export", () => download(client)),
            button("Delete account", () => openDeletion(client), "danger"),
        ),
    );
    return page(
        "Account",
        h("p", "muted name", "Playing as ", h("bdi", {}, client.account?.name)),
        h(
            "div",
            "cards wider top",
            client.hello?.passwords === false ? insecure : passwords,
            !isGuest && leaving,
            data,
        ),
    );
};
