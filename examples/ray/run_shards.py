#!/usr/bin/env python3
"""Run the shards of a count on a Ray cluster, and print their total.

    run_shards.py --shards 64 --results queens-18 -- nqueens 18 --count

The command must take `--shard I/K` and `--threads T`, and its program must have `merge FILE...`.
A lost shard is run again. A rerun skips the shards that the results folder already holds.
"""

import argparse
import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

RETRIES = 5
# `merge` gets a file name for each shard, and a command line has its limits.
MAX_SHARDS = 50_000

# Ray reads these when it is imported. They keep a local cluster on the loopback interface.
LOCAL_ONLY = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # In spite of its name, this acts on Linux too.
    "RAY_USAGE_STATS_ENABLED": "0",
    # Even without statistics, Ray asks the clouds' metadata services where it runs.
    # An unusable proxy fails those requests before they open a socket.
    "http_proxy": "none://none",
    "no_proxy": "localhost,127.0.0.1,::1",
}


def fail(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shards", type=int, required=True, metavar="K", help="how many parts to count")
    parser.add_argument("--results", type=Path, required=True, metavar="FOLDER", help="where finished shards are kept")
    parser.add_argument("--threads", type=int, default=1, metavar="T", help="cores for each shard (default: 1)")
    parser.add_argument("--gpus", type=int, default=0, metavar="G", help="GPUs for each shard (default: 0)")
    parser.add_argument("--address", help="a running cluster, such as `auto` (default: start one on this machine)")
    parser.add_argument("command", nargs="+", help="the count, after `--`; its paths must hold on every node")
    arguments = parser.parse_args()
    if not 1 <= arguments.shards <= MAX_SHARDS or arguments.threads < 1 or arguments.gpus < 0:
        parser.error(f"--shards must be from 1 to {MAX_SHARDS}, --threads at least 1, and --gpus at least 0")
    return arguments


def save(path: Path, text: str) -> None:
    """Write a file so that it is either whole or absent, whenever the driver is killed."""
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def claim(folder: Path, arguments: list[str], shards: int) -> None:
    """Tie the folder to this job. Another job's shards would merge into a sound but wrong total."""
    inputs = {word: hashlib.sha256(Path(word).read_bytes()).hexdigest() for word in arguments if os.path.isfile(word)}
    job = json.dumps({"arguments": arguments, "inputs": inputs, "shards": shards})
    record = folder / "job.json"
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.glob("*.jsonl")):
        save(record, job)
    elif not record.exists() or record.read_text(encoding="utf-8") != job:
        fail(f"{folder} holds the results of another job; name another folder")


def run_shard(command: list[str]) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    # A signal is bad luck, and worth another try. A refusal would only be repeated.
    if done.returncode < 0 or done.returncode > 128:
        raise ChildProcessError(f"a signal ended it (status {done.returncode})")
    return done


def run_on_ray(commands: dict[int, list[str]], options: argparse.Namespace) -> Iterator[tuple[int, str]]:
    """Yield each shard's number and output as it finishes."""
    threads, gpus, address = options.threads, options.gpus, options.address
    # Ray prints warnings to standard output, which is for the total alone. `merge` still gets it.
    sys.stdout = sys.stderr
    if address is None:
        os.environ.update(LOCAL_ONLY)
    try:
        import ray
    except ImportError:
        fail("Ray is missing; run `pip install ray`")
    if address is None:
        ray.init("local", include_dashboard=False, logging_level=logging.ERROR)
        if threads > ray.cluster_resources().get("CPU", 0):
            fail(f"this machine has fewer than {threads} cores; lower --threads")
        if gpus > ray.cluster_resources().get("GPU", 0):
            fail(f"this machine has fewer than {gpus} GPUs; lower --gpus")
    else:
        ray.init(address, logging_level=logging.ERROR)

    # Ray itself runs a task again if its worker or node is lost.
    task = ray.remote(run_shard).options(
        num_cpus=threads, num_gpus=gpus, max_retries=RETRIES, retry_exceptions=[ChildProcessError]
    )
    running = {task.remote(command): shard for shard, command in commands.items()}
    while running:
        [finished], _ = ray.wait(list(running))
        shard = running.pop(finished)
        try:
            done = ray.get(finished)
        except ray.exceptions.RayError as error:
            fail(f"shard {shard} did not finish; the same command tries again\n{error}")
        if done.returncode != 0:
            fail(f"shard {shard} ended with exit code {done.returncode}\n{done.stderr.strip()}")
        yield shard, done.stdout


def main(options: argparse.Namespace) -> int:
    name, *arguments = options.command
    program = os.path.abspath(shutil.which(name) or fail(f"there is no program {name}; give its path"))
    claim(options.results, arguments, options.shards)

    files = [f"{shard}.jsonl" for shard in range(options.shards)]
    commands = {
        shard: [program, *arguments, "--shard", f"{shard}/{options.shards}", "--threads", str(options.threads)]
        for shard, file in enumerate(files)
        if not (options.results / file).exists()
    }
    finished = options.shards - len(commands)
    print(f"{finished} of {options.shards} shards are already finished", file=sys.stderr)
    if commands:
        for shard, output in run_on_ray(commands, options):
            save(options.results / files[shard], output)
            finished += 1
            print(f"shard {shard} finished ({finished} of {options.shards})", file=sys.stderr)
    return subprocess.run([program, "merge", *files], cwd=options.results, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(parse_arguments()))
    except OSError as error:
        fail(str(error))
    except KeyboardInterrupt:
        print("incomplete: interrupted; the same command goes on from here", file=sys.stderr)
        sys.exit(130)
