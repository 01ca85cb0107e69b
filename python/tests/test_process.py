"""What the module does to the interpreter round it."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="these use Linux's signals and fork"
)

# Each call would take many minutes. The thread that presses Ctrl-C needs the GIL to do so.
LONG_CALL = """
import os, signal, threading, numpy as np, canter
starts, ends = np.random.default_rng(1).integers(1000, size=(2, 100_000, 2))
blocked = np.broadcast_to(np.eye(1000, k=990, dtype=bool), (100_000, 1000, 1000))
board = canter.Board(blocked[0], "wazir")
cases = "100000\\n" + "1000\\n0 0\\n999 999\\n" * 100_000
# A job that a shell starts in the background ignores Ctrl-C, and so do its children.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {}
except KeyboardInterrupt:
    print(board.moves([(0, 0)], [(2, 0)]))
"""
PROBLEM = """
piece = "wazir"
board = "{n}x{n}"
cases = "count"
input = "{n}\\n{from}\\n{to}"
output = "{routes}"
no_route = "0"
limits.n = [1, 1000]
"""


def run(script, folder=None):
    command = [sys.executable, "-c", script]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False, timeout=120
    )


@pytest.mark.parametrize(
    "call",
    [
        "board.routes(starts, ends, threads=1)",
        "board.routes(starts, ends, threads=2)",
        "canter.routes(blocked, starts, ends, 'wazir')",
        "canter.solve(cases, 'slow.toml')",
    ],
)
def test_ctrl_c_stops_a_long_call(call, tmp_path):
    (tmp_path / "slow.toml").write_text(PROBLEM)
    done = run(LONG_CALL.format(call), tmp_path)
    assert (done.stdout, done.stderr) == ("[2]\n", "")


def test_importing_it_changes_no_signal_handler():
    done = run("""
import numpy
handlers = lambda: [it for it in open("/proc/self/status") if it.startswith(("SigCgt", "SigIgn"))]
before = handlers()
import canter
canter.solve("a1 h8", "uva439")
print(len(before), handlers() == before)
""")
    assert (done.stdout, done.stderr) == ("2 True\n", "")


def test_threads_work_after_a_fork():
    done = run("""
import os, numpy as np, canter
cells = np.zeros((500_000, 2), int)
total = lambda: canter.Board((8, 8)).moves(cells, cells + 7, threads=2).sum()
total()
print(total() if os.fork() == 0 else os.wait()[1], flush=True)
""")
    assert done.stdout == "3000000\n0\n", done.stderr
