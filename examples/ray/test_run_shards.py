"""Runs the driver on a local cluster. It needs `cargo build --release` first."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
NQUEENS = HERE.parents[1] / "target" / "release" / "nqueens"
CSP = NQUEENS.with_name("csp")

# Stands in for nqueens and logs each shard. At their first try, shard 1 kills the Ray worker
# that started it, and shard 2 is killed itself.
UNRELIABLE = f"""#!/bin/sh
if [ "$1" != merge ]; then
    echo "$4" >> started.log
    if [ "$4" = 1/4 ] && mkdir lost-worker 2> /dev/null; then kill -9 $PPID; exit; fi
    if [ "$4" = 2/4 ] && mkdir lost-program 2> /dev/null; then kill -9 $$; fi
fi
exec "{NQUEENS}" "$@"
"""


class Driver(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "unreliable").write_text(UNRELIABLE)
        (self.folder / "unreliable").chmod(0o755)

    def drive(self, *command: str, gpus: int = 0) -> subprocess.CompletedProcess[str]:
        driver = [sys.executable, str(HERE / "run_shards.py"), "--shards", "4", "--results", "parts"]
        return subprocess.run(
            [*driver, "--gpus", str(gpus), "--", *command],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    def shards_started_by_a_count(self) -> list[str]:
        log = self.folder / "started.log"
        log.write_text("")
        run = self.drive("./unreliable", "12", "--count")
        self.assertEqual((run.returncode, run.stdout), (0, "14200\n"), run.stderr)
        return sorted(log.read_text().split())

    def assert_refused(self, run: subprocess.CompletedProcess[str], cause: str) -> None:
        self.assertEqual((run.returncode, run.stdout), (2, ""), run.stderr)
        self.assertIn(cause, run.stderr)

    def test_lost_shards_are_retried_and_finished_ones_are_kept_for_their_job(self) -> None:
        self.assertEqual(self.shards_started_by_a_count(), ["0/4", "1/4", "1/4", "2/4", "2/4", "3/4"])
        (self.folder / "parts" / "3.jsonl").unlink()
        self.assertEqual(self.shards_started_by_a_count(), ["3/4"])
        self.assertEqual(self.shards_started_by_a_count(), [])

        self.assert_refused(self.drive("./unreliable", "13", "--count"), "another job")
        (self.folder / "parts" / "0.jsonl").write_text("{")
        self.assert_refused(self.drive("./unreliable", "12", "--count"), "0.jsonl, line 1")

    def test_the_shards_of_csp_add_up_for_each_puzzle_of_a_file(self) -> None:
        (self.folder / "grids.txt").write_text("................\n1.....2..3.....4\n")
        run = self.drive(str(CSP), "count", "sudoku", "grids.txt")
        self.assertEqual((run.returncode, run.stdout), (0, "288\n1\n"), run.stderr)

    def test_a_command_that_is_refused_gives_its_reason_and_no_total(self) -> None:
        self.assert_refused(self.drive(str(NQUEENS), "12"), "add --count")
        self.assert_refused(self.drive("./missing", "12", "--count"), "there is no program")
        self.assert_refused(self.drive(str(NQUEENS), "12", "--count", gpus=1000), "lower --gpus")
