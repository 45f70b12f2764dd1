"""The real programs, on free loopback ports and in one scratch folder."""
import json
import re
import signal
import subprocess
import time
import urllib.request
from pathlib import Path

PATIENCE_SECONDS = 60
UNPACK = Path(__file__).resolve().parents[2] / "tools/unpack.sh"


class Fault(Exception):
    """Ends the soak at once."""


def wait_until(condition):
    """Returns its last answer, which is false if patience ran out."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return answer


class Program:
    def __init__(self, name, words, folder):
        self.name = name
        self.out, self.log = folder / f"{name}.out", folder / f"{name}.log"
        with self.out.open("w") as out, self.log.open("w") as log:
            self.process = subprocess.Popen(
                list(map(str, words)), stdin=subprocess.DEVNULL, stdout=out, stderr=log
            )

    def signal(self, number):
        self.process.send_signal(number)

    def fault(self, what):
        return Fault(f"{self.name} {what}:\n{self.out.read_text()}{self.log.read_text()}")

    def announced(self, pattern, path):
        wait_until(lambda: self.process.poll() is not None or re.search(pattern, path.read_text()))
        if not (found := re.search(pattern, path.read_text())):
            raise self.fault("did not start")
        return found[1]

    def finish(self, statuses=(0,)):
        """Waits for it to exit, and returns its standard output."""
        try:
            status = self.process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            raise self.fault("did not end") from None
        if status not in statuses:
            raise self.fault(f"ended with status {status}")
        return self.out.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server:
    def __init__(self, program, data):
        self.program, self.data = program, data
        self.address = program.announced(r"listening on (\S+),", program.out)
        self.proc = Path(f"/proc/{program.process.pid}")

    def resident_mib(self):
        return int(re.search(r"VmRSS:\s*(\d+)", (self.proc / "status").read_text())[1]) / 1024

    def descriptors(self):
        return len(list((self.proc / "fd").iterdir()))

    def metric(self, name):
        """Summed over its labels."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address}/metrics", timeout=PATIENCE_SECONDS) as response:
            text = response.read().decode()
        return round(sum(map(float, re.findall(rf"^{name}(?:{{.*}})? (\S+)$", text, re.M))))

    def stop(self):
        self.program.signal(signal.SIGTERM)
        self.program.finish()


class Site:
    """One server, or a hub and a node. `front` has the accounts, and `back` the rooms."""

    def __init__(self, build, folder):
        self.build, self.folder = build, folder
        self.pack = folder / "pack"
        self.programs, self.servers = [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self.programs:
            program.kill()

    def start(self, name, *words):
        self.programs.append(Program(f"{name}-{len(self.programs)}", words, self.folder))
        return self.programs[-1]

    def run(self, name, *words, statuses=(0,)):
        return self.start(name, self.build / name, *words).finish(statuses)

    def serve(self, name, *options):
        data = self.folder / name
        words = "serve", "--listen", "127.0.0.1:0", "--data", data, "--pack", self.pack, *options
        self.servers.append(Server(self.start(name, self.build / "riposte", *words), data))
        self.front, self.back = self.servers[0], self.servers[-1]

    def serve_as_cluster(self, *options):
        path = self.start("unpack", UNPACK, "nats-server").finish().strip()
        nats = self.start("nats", path, "--addr", "127.0.0.1", "--port", "-1")
        address = nats.announced(r"client connections on (\S+)\n", nats.log)
        for role in "hub", "node":
            self.serve(role, "--role", role, "--nats", f"nats://{address}", *options)
        if not wait_until(lambda: self.number("SELECT count(*) FROM live_nodes") == 2):
            raise self.back.program.fault("did not reach the hub")

    def console(self, *words):
        return json.loads(self.run("riposte-admin", "--data", self.front.data, "--json", *words))

    def number(self, query):
        [row] = self.console("sql", query)
        [value] = row.values()
        return value or 0

    def bots(self, **options):
        words = [word for name, value in options.items() for word in (f"--{name}", value)]
        return self.start(
            "bots", self.build / "riposte-bot", "--server", self.front.address, "--json", *words
        )
