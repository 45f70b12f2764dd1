/** The dashboard: an ordinary client, whose account has a role. */
import "../kit/theme.css";
import "../kit/controls.css";
import "./admin.css";
import { Client, type Credentials, RiposteError } from "@riposte/client";
import { badge, button, field, form } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { tabStore } from "../kit/storage.ts";
import { explain } from "../kit/toasts.ts";
import { roleOf } from "./console.ts";
import { Overview } from "./overview.ts";
import { queryPanel } from "./query.ts";

/** For this tab alone, and apart from any login of the game's. */
const TOKEN_KEY = "riposte-dashboard-token";
/** Without a role, a command is out of phase. */
const REASONS_TO_LEAVE = ["out_of_phase", "forbidden", "logged_out", "bad_token", "banned"];

const page = h("main", "dashboard");
document.body.append(page);

async function enter(credentials: Credentials): Promise<void> {
    const client = new Client();
    const { name } = await client.login(credentials);
    const role = await roleOf(client).catch(async (thrown) => {
        await client.logout().catch(() => {});
        throw thrown;
    });
    tabStore?.setItem(TOKEN_KEY, client.token ?? "");

    const shown = new AbortController();
    const leave = (why = "") => {
        shown.abort();
        client.logout().catch(() => {});
        showLogin(why);
    };
    const overview = new Overview(client, role);
    fill(
        page,
        h(
            "header",
            "row",
            h("h1", {}, "Riposte"),
            h("bdi", "muted", name),
            badge(role),
            button("Log out", () => leave(), "small"),
        ),
        overview.elements,
        queryPanel(client),
    );
    void overview.keepFresh(shown.signal, (thrown) => {
        const isOver = thrown instanceof RiposteError && REASONS_TO_LEAVE.includes(thrown.code);
        if (!shown.signal.aborted && (isOver || client.status === "closed")) leave(explain(thrown));
    });
}

function showLogin(why = ""): void {
    tabStore?.removeItem(TOKEN_KEY);
    const name = h("input", { autocomplete: "username", required: true });
    const password = h("input", {
        type: "password",
        autocomplete: "current-password",
        required: true,
    });
    const login = form([field("Name", name), field("Password", password)], "Log in", () =>
        enter({ name: name.value, password: password.value }),
    );
    const hint = h(
        "p",
        "muted",
        "The first admin is made on the server: riposte-admin add-admin NAME owner",
    );
    fill(
        page,
        h(
            "section",
            "panel login",
            h("h1", {}, "Dashboard"),
            why && h("p", "fault", why),
            login,
            hint,
        ),
    );
    name.focus();
}

const token = tabStore?.getItem(TOKEN_KEY);
if (token) enter({ token }).catch((thrown) => showLogin(explain(thrown)));
else showLogin();
