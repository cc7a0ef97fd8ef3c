"""One contestant on one job, in a process of its own with caps on its time and memory."""

import multiprocessing
import resource
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

from benchmarks.peers.inputs import Job
from benchmarks.peers.turns import Turn

NAMES = ("bnviz", "pyAgrum", "pgmpy")
MEMORY_MB = 4_096

_MODULES = {name: f"benchmarks.peers.with_{name.lower()}" for name in NAMES}
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([*_MODULES.values(), "bnviz.learning.api"])


class Contestant:
    """`failure` says why it dropped out."""

    def __init__(self, name: str, work: str, job: Job) -> None:
        self.name = name
        self.turns: list[Turn] = []
        self.peak_mb = 0.0
        self.failure = ""
        self._pipe, theirs = _PROCESSES.Pipe()
        self._process = _PROCESSES.Process(
            target=_serve, args=(theirs, name, work, job), daemon=True
        )
        self._process.start()
        theirs.close()
        self._pipe.recv()

    @property
    def seconds(self) -> float | None:
        return median(turn.seconds for turn in self.turns) if self.turns else None

    @property
    def is_running(self) -> bool:
        return not self._pipe.closed

    def take_turn(self, seconds: float) -> None:
        """The cap also covers what the first turn has to prepare."""
        self._pipe.send(True)
        if not self._pipe.poll(seconds):
            self.failure = f"over {seconds:.3g} s"
            return self.stop()
        try:
            reply = self._pipe.recv()
        except EOFError:
            reply = "crashed"
        if isinstance(reply, str):
            self.failure = reply
            return self.stop()
        turn, self.peak_mb = reply
        return self.turns.append(turn)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection, name: str, work: str, job: Job) -> None:
    turns = getattr(import_module(_MODULES[name]), work)(job)
    cap = int((_megabytes("VmSize") + MEMORY_MB) * 2**20)
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts again from here
    before = _megabytes("VmRSS")
    pipe.send("ready")
    try:
        while pipe.recv():
            pipe.send((next(turns), _megabytes("VmHWM") - before))
    except StopIteration:
        pipe.send("cannot do it")
    except Exception as error:
        memory = isinstance(error, MemoryError) or "bad_alloc" in str(error)
        pipe.send("out of memory" if memory else type(error).__name__)


def _megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024
