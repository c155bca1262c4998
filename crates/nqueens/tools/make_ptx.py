#!/usr/bin/env python3
"""Compile the GPU kernel to the PTX that the nqueens crate embeds. It needs no GPU.

    pip install --requirement crates/nqueens/tools/requirements.txt
    crates/nqueens/tools/make_ptx.py            # after a change to count.cu
    crates/nqueens/tools/make_ptx.py --check    # fails if count.ptx is out of date

Both also assemble the PTX for several generations of GPU, and fail if it would use local memory.
"""

import argparse
import ctypes
import re
import subprocess
import sys
import tempfile
import zlib
from importlib import metadata
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "src" / "count" / "gpu"
SOURCE = FOLDER / "count.cu"
PTX = FOLDER / "count.ptx"

# The driver compiles PTX for its own card, so the oldest target serves all later ones.
OPTIONS = [b"--gpu-architecture=compute_50", b"--std=c++17"]
GENERATIONS = ["sm_50", "sm_61", "sm_75", "sm_80", "sm_89", "sm_90", "sm_120"]
# With more registers than this, they and not shared memory would limit the threads that run at once.
MAX_REGISTERS = 64


def installed(package: str, name: str) -> str:
    """The path of a file in one of NVIDIA's wheels."""
    try:
        files = metadata.files(package) or []
    except metadata.PackageNotFoundError:
        files = []
    for file in files:
        if file.name.startswith(name):
            return str(file.locate())
    requirements = Path(__file__).with_name("requirements.txt")
    sys.exit(f"error: {package} is missing; on x86-64 Linux, run `pip install -r {requirements}`")


def compile_to_ptx(source: bytes) -> str:
    # NVRTC looks for this library by name, and finds it only if it is already loaded.
    ctypes.CDLL(installed("nvidia-cuda-nvrtc-cu12", "libnvrtc-builtins.so"))
    nvrtc = ctypes.CDLL(installed("nvidia-cuda-nvrtc-cu12", "libnvrtc.so"))
    program = ctypes.c_void_p()

    def fetch(what: str) -> str:
        size = ctypes.c_size_t()
        nvrtc[f"nvrtcGet{what}Size"](program, ctypes.byref(size))
        text = ctypes.create_string_buffer(size.value)
        nvrtc[f"nvrtcGet{what}"](program, text)
        return text.value.decode()

    if nvrtc.nvrtcCreateProgram(ctypes.byref(program), source, SOURCE.name.encode(), 0, None, None) != 0:
        sys.exit("error: NVRTC does not start")
    status = nvrtc.nvrtcCompileProgram(program, len(OPTIONS), (ctypes.c_char_p * len(OPTIONS))(*OPTIONS))
    if (log := fetch("ProgramLog")) or status != 0:
        sys.exit(f"{log}error: {SOURCE.name} must compile without a warning")
    origin = f"// Made by tools/make_ptx.py from {SOURCE.name} with CRC-32 {zlib.crc32(source):08x}. Do not edit.\n"
    return origin + fetch("PTX").rstrip() + "\n"


def assemble(generation: str) -> None:
    """Do what the driver does when it loads the PTX, and report what the kernel needs."""
    with tempfile.TemporaryDirectory() as folder:
        ptxas = installed("nvidia-cuda-nvcc-cu12", "ptxas")
        command = [ptxas, "--verbose", f"--gpu-name={generation}", f"--output-file={folder}/count.cubin", str(PTX)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stderr}error: the PTX does not assemble for {generation}")

    def amount(unit: str) -> int:
        return int(re.findall(rf"(\d+) {unit}", done.stderr)[0])

    registers, shared = amount("registers"), amount("bytes smem")
    local = amount("bytes stack frame") + amount("bytes spill stores")
    print(f"{generation}: {registers} registers, {shared} bytes of shared memory, {local} of local memory")
    if local > 0 or registers > MAX_REGISTERS:
        sys.exit(f"error: the kernel must fit in {MAX_REGISTERS} registers, with no local memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="compare with count.ptx, and write nothing")
    checks_only = parser.parse_args().check
    ptx = compile_to_ptx(SOURCE.read_text(encoding="utf-8").encode())
    if not checks_only:
        PTX.write_text(ptx, encoding="utf-8")
    elif PTX.read_text(encoding="utf-8") != ptx:
        sys.exit(f"error: {PTX.name} is out of date; run crates/nqueens/tools/make_ptx.py")
    for generation in GENERATIONS:
        assemble(generation)


if __name__ == "__main__":
    main()
