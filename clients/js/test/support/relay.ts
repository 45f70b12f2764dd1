/** A network between a client and the server, which can be slow, stall and break. */
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { TestContext } from "node:test";

export class Relay {
    address = "";
    /** Milliseconds, each way. */
    delay = 0;
    /** New connections are dropped. */
    isDown = false;
    connections = 0;
    #sockets = new Set<Socket>();

    constructor(public target = "") {}

    async start(t: TestContext): Promise<this> {
        const listener = createServer({ noDelay: true }, (near) => {
            this.connections++;
            if (this.isDown) return void near.destroy();
            const far = connect({
                host: "127.0.0.1",
                port: Number(this.target.split(":")[1]),
                noDelay: true,
            });
            this.#forward(near, far);
            this.#forward(far, near);
        });
        t.after(() => {
            listener.close();
            this.cut();
        });
        await once(listener.listen(0, "127.0.0.1"), "listening");
        this.address = `127.0.0.1:${(listener.address() as AddressInfo).port}`;
        return this;
    }

    cut(): void {
        for (const socket of this.#sockets) socket.destroy();
    }

    /** The present connections carry nothing more, and neither end is told. */
    stall(): void {
        for (const socket of this.#sockets) socket.pause().removeAllListeners("end");
    }

    #forward(from: Socket, to: Socket): void {
        const later = (pass: () => void) => (this.delay ? setTimeout(pass, this.delay) : pass());
        this.#sockets.add(from);
        from.on("data", (bytes) => later(() => to.write(bytes)));
        from.on("end", () => later(() => to.end()));
        from.on("error", () => to.destroy());
        from.on("close", () => this.#sockets.delete(from));
    }
}
