"""Keeps a server busy with players who come, drop and return, and checks that nothing wears."""
import argparse
import json
import shutil
import signal
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from programs import Fault, Site, wait_until

ROUND_SECONDS = 20
# A frozen bot is dropped for its silence, and thaws while its seat is still held.
TIMEOUT_SECONDS, FROZEN_SECONDS, GRACE_SECONDS = 7, 9, 8
# Until then, each thread's heap is still finding its size.
WARM_ROUNDS = 15
GROWTH_MIB_MAX = 1
# Its caches fill at the pace of the databases, so they are judged by their size when full:
# 2 MB each for riposte.db and secrets.db, 256 KiB for rooms.db, and the prepared statements.
SQLITE_MIB_MAX = 6

# These stay connected from start to end.
RESIDENTS = [
    dict(mode="arena", rules="brawl", transport="udp", bots=12, latency=80, jitter=20, loss=3),
    dict(mode="arena", rules="hoard", transport="ws", bots=6),
    dict(mode="battle", rules="battle", transport="tcp", bots=8),
    dict(mode="battle", rules="battle_duel", transport="ws", bots=4),
    dict(mode="puzzle", rules="puzzle", transport="ws", bots=8),
    dict(mode="puzzle", rules="puzzle_coop", transport="tcp", bots=4),
]
# Each round has all of these twice: once to be dropped and resume, and once to be killed.
VISITORS = [
    dict(mode="arena", rules="brawl", transport="tcp", bots=3),
    dict(mode="arena", rules="brawl", transport="ws", bots=3),
    dict(mode="arena", rules="hoard", transport="udp", bots=3),
    dict(mode="battle", rules="battle", transport="ws", bots=2),
    dict(mode="battle", rules="battle_duel", transport="tcp", bots=2),
    dict(mode="puzzle", rules="puzzle", transport="tcp", bots=2),
    dict(mode="puzzle", rules="puzzle", transport="ws", bots=2),
]
QUESTIONS = [
    ["status"],
    ["players"],
    ["suspects"],
    ["sql", "SELECT * FROM weapon_win_rates"],
    ["sql", "SELECT count(*) FROM live_entities"],
]


class Soak:
    def __init__(self, site):
        self.site = site
        self.totals = Counter()
        self.fed = []  # the matches that `results` has given, as a game's backend would read them
        self.cursor = 0
        self.samples = []  # of resident memory besides SQLite's
        self.sqlite_mib = 0  # at its largest

    def collect(self, swarm):
        # Status 1 with a summary is a miss for the table, and the log says what went wrong.
        summary = json.loads(swarm.finish(statuses=(0, 1)))
        sys.stderr.write(swarm.log.read_text())
        self.totals.update({key: n for key, n in summary.items() if isinstance(n, int)})
        return summary

    def read_results(self):
        while page := self.site.console("results", self.cursor):
            self.fed += [row["match"] for row in page]
            self.cursor = page[-1]["cursor"]

    def reload(self):
        self.totals["reloads"] += 1
        edition = f"signals: {{edition: {{name: Edition {self.totals['reloads']}}}}}\n"
        (self.site.pack / "edition.yaml").write_text(edition)
        self.site.console("reload")

    def play_round(self, number):
        began = time.monotonic()

        def at(second):
            time.sleep(max(0, began + second - time.monotonic()))

        returning = [self.site.bots(**kind, seconds=ROUND_SECONDS - 3) for kind in VISITORS]
        doomed = [self.site.bots(**kind, seconds=ROUND_SECONDS) for kind in VISITORS]
        at(4)
        for swarm in returning:
            swarm.signal(signal.SIGSTOP)
        for swarm in doomed:
            swarm.kill()
        for question in QUESTIONS:
            self.site.console(*question)
        self.read_results()
        if number % 3 == 1:
            self.reload()
        at(4 + FROZEN_SECONDS)
        for swarm in returning:
            swarm.signal(signal.SIGCONT)
        for swarm in returning:
            self.collect(swarm)
        at(ROUND_SECONDS)
        self.sample_memory()

    def sample_memory(self):
        servers = self.site.servers
        sqlite_mib = sum(each.metric("riposte_sqlite_memory_bytes") for each in servers) / 2**20
        self.sqlite_mib = max(self.sqlite_mib, sqlite_mib)
        self.samples.append(sum(each.resident_mib() for each in servers) - sqlite_mib)

    def play(self, rounds):
        """Returns the residents' summaries."""
        residents = [self.site.bots(**kind, seconds=10**7) for kind in RESIDENTS]
        for number in range(rounds):
            self.play_round(number)
            memory = f"{self.samples[-1]:.1f} MiB, and {self.sqlite_mib:.1f} in SQLite"
            print(f"soak: round {number + 1} of {rounds}, {memory}", file=sys.stderr)
        for swarm in residents:
            swarm.signal(signal.SIGTERM)
        return [self.collect(swarm) for swarm in residents]


class Table:
    has_miss = False

    def show(self, label, figure, verdict=""):
        print(f"  {label:44}{figure:>10}   {verdict}".rstrip())

    def judge(self, label, figure, target, is_met):
        self.show(label, figure, f"target {target}: {'met' if is_met else 'MISSED'}")
        self.has_miss |= not is_met

    def equal(self, label, figure, target):
        self.judge(label, figure, target, figure == target)

    def some(self, label, figure):
        self.judge(label, figure, "> 0", figure > 0)


def judge_play(table, soak):
    totals = soak.totals
    table.show("accounts", soak.site.number("SELECT count(*) FROM accounts"))
    table.show("reloads", totals["reloads"])
    table.some("seats resumed", totals["resumed"])
    table.some("updates over UDP", totals["udp_updates"])
    table.some("checksums that agreed", totals["checksums"])
    table.equal("desyncs", totals["desyncs"], 0)
    table.equal("errors", totals["errors"], 0)
    table.some("actions acknowledged", totals["actions_acknowledged"])
    table.equal("actions lost", totals["actions_lost"], 0)


def judge_results(table, soak, residents):
    site = soak.site
    finished = site.back.metric("riposte_matches_finished_total")
    wait_until(lambda: site.number("SELECT count(*) FROM matches") >= finished)
    soak.read_results()
    table.some("matches finished", finished)
    table.equal("matches stored", site.number("SELECT count(*) FROM matches"), finished)
    table.equal("matches given by `results`", len(soak.fed), finished)
    table.equal("of those, given twice", len(soak.fed) - len(set(soak.fed)), 0)

    stored = "SELECT count(*) FROM matches WHERE rules = '{rules}'"
    unstored = sum(
        max(0, swarm["matches_finished"] - site.number(stored.format(**swarm)))
        for swarm in residents
    )
    table.equal("results that bots heard, beyond those", unstored, 0)
    parts = site.number("SELECT count(*) FROM match_players")
    table.equal("matches in players' stats", site.number("SELECT sum(matches) FROM stats"), parts)
    won = site.number("SELECT sum(change) FROM match_goods")
    table.some("gold won", won)
    table.equal("gold owned", site.number("SELECT sum(count) FROM possessions"), won)


def judge_memory(table, soak):
    is_bounded = soak.sqlite_mib <= SQLITE_MIB_MAX
    table.judge("SQLite's memory (MiB)", f"{soak.sqlite_mib:.1f}", f"<= {SQLITE_MIB_MAX}",
                is_bounded)
    samples = soak.samples
    warm = samples[WARM_ROUNDS:]
    if len(warm) < 10:
        table.show("other memory, too soon to judge (MiB)", f"{samples[-1]:.1f}")
        return
    before, after = statistics.median(warm[:5]), statistics.median(warm[-5:])
    limit = before + GROWTH_MIB_MAX
    table.show("other memory once warm (MiB)", f"{before:.1f}")
    table.judge("other memory at the end (MiB)", f"{after:.1f}", f"<= {limit:.1f}", after <= limit)


def run(site, rounds, is_cluster):
    site.run("riposte", "init", site.pack)
    shutil.copy(Path(__file__).with_name("hoard.yaml"), site.pack)
    options = "--timeout", TIMEOUT_SECONDS, "--grace", GRACE_SECONDS
    if is_cluster:
        site.serve_as_cluster(*options)
    else:
        site.serve("server", *options)

    def descriptors():
        return sum(server.descriptors() for server in site.servers)

    idle_descriptors = descriptors()
    soak, table = Soak(site), Table()
    residents = soak.play(rounds)
    wait_until(lambda: site.back.metric("riposte_rooms") == 0)

    judge_play(table, soak)
    judge_results(table, soak, residents)
    judge_memory(table, soak)
    table.equal("rooms left open", site.back.metric("riposte_rooms"), 0)
    wait_until(lambda: descriptors() == idle_descriptors)
    table.equal("descriptors, once all have left", descriptors(), idle_descriptors)

    for server in reversed(site.servers):
        server.stop()
    words = "replay", "verify", "--data", site.back.data, "--all", "--json"
    journals = json.loads(site.run("riposte", *words, statuses=(0, 1)))
    table.equal("journals that replay exactly", journals["verified"], len(journals["matches"]))
    return not table.has_miss


def main():
    parser = argparse.ArgumentParser(prog="soak", description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that has the programs")
    parser.add_argument("minutes", type=int, nargs="?", default=10)
    parser.add_argument("--cluster", action="store_true", help="a hub and a node, on NATS")
    call = parser.parse_intermixed_args()
    if call.minutes < 1:
        parser.error("give at least one minute")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = Path(tempfile.mkdtemp(prefix="riposte-soak-"))
    try:
        with Site(call.build.resolve(), folder) as site:
            went_well = run(site, call.minutes * 60 // ROUND_SECONDS, call.cluster)
    except (Fault, KeyboardInterrupt) as cause:
        print(f"soak: {str(cause) or 'interrupted'}", file=sys.stderr)
        went_well = False
    if not went_well:
        sys.exit(f"soak: the logs and the data are in {folder}")
    shutil.rmtree(folder)


main()
