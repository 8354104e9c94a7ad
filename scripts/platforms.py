"""Tries the wheel on other systems, from x86-64 Linux: python scripts/platforms.py [SYSTEM ...]

Each system runs the code of every lesson, and the tests of the kernel, the files and the command.
It needs uv and micromamba; `windows` needs Debian's wine and wine64, and `arm` qemu-user-static.
The environments are kept in --folder, so a second run starts in seconds.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
UV = [shutil.which("uv")] if shutil.which("uv") else [sys.executable, "-m", "uv"]
TESTS = ["tests/training", "tests/text", "tests/vectors", "tests/commands"]
PYTEST = ["-m", "pytest", "-q", "-o", "addopts=--import-mode=importlib", "-o", "timeout=3000"]
# What the course could disturb on Colab, from googlecolab/backend-info in August 2026.
COLAB = """
    ipykernel==6.17.1 ipython==7.34.0 ipython-genutils==0.2.0 ipywidgets==7.7.1 traitlets==5.7.1
    jupyterlab-widgets==3.0.16 widgetsnbextension==3.6.10 notebook==6.5.7 jupyter-client==7.4.9
    jupyter-core==5.9.1 jupyter-server==2.20.0 nbclient==0.10.4 nbconvert==7.17.1 nbformat==5.11.1
    anyio==4.14.2 debugpy==1.8.15 httpx==0.28.1 pyzmq==26.2.1 tornado==6.5.7
    numba==0.61.2 llvmlite==0.44.0 numpy==2.1.3 scipy==1.16.3 scikit-learn==1.6.1 pandas==2.2.3
    matplotlib==3.10.0 matplotlib-inline==0.2.2 pillow==11.3.0 threadpoolctl==3.6.0
    pooch==1.9.0 psutil==5.9.5 regex==2025.11.3 requests==2.32.4 tqdm==4.67.3 webencodings==0.6.1
    pip==24.1.2 setuptools==75.2.0 pytest==8.4.2
"""


def run(*command, **options):
    """Wine needs all three streams to be files or pipes, so none is left as the terminal."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(list(map(str, command)), **pipes, **options) as process:
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def conda(prefix, *packages, platform="linux-64"):
    if not (prefix / "conda-meta" / "history").exists():
        options = ["-qy", "-p", prefix, "-c", "conda-forge", "--platform", platform]
        run("micromamba", "create", *options, *packages)
    return prefix


def install(wheel, *where):
    run(*UV, "pip", "install", "-q", "--reinstall-package=w2vlib", *where, f"{wheel}[test]")


def install_abroad(wheel, packages, version, platform, *others):
    system = [f"--python-version={version}", f"--python-platform={platform}"]
    install(wheel, "--target", packages, *system, "--only-binary=:all:", *others)


def newest(home, wheel):
    python = conda(home / "python", "python=3.15") / "bin/python"
    install(wheel, "--python", python)
    return with_kernel(python)


def colab(home, wheel):
    python = conda(home / "python", "python=3.13") / "bin/python"
    run(*UV, "pip", "install", "-q", "--python", python, "--no-deps", *COLAB.split())
    run(*UV, "pip", "uninstall", "-q", "--python", python, "w2vlib")
    run(python, "-m", "pip", "install", "-q", "--no-warn-script-location", wheel)  # as on Colab
    listing = subprocess.check_output([*UV, "pip", "list", "--python", python, "--format=json"])
    present = {f"{it['name']}=={it['version']}" for it in json.loads(listing)}
    if replaced := set(COLAB.split()) - present:
        raise RuntimeError(f"installing replaced Colab's {', '.join(sorted(replaced))}")
    install(wheel, "--python", python, *COLAB.split())
    return with_kernel(python)


def with_kernel(python):
    """Lessons run under nbval with their claims, but stored outputs are not compared."""
    lessons = ["--nbval-lax", "--nbval-current-env", "-n2", "--dist=loadfile", "notebooks"]
    return [[python, *PYTEST, *lessons, *TESTS, "tests/views", "tests/exercises"]]


def windows(home, wheel):
    python = conda(home / "python", "python=3.11", platform="win-64")
    older = "rpds-py==0.18.0"  # later ones, which nbformat would load, need a DLL that Wine 8 lacks
    install_abroad(wheel, python / "Lib/site-packages", "3.11", "x86_64-pc-windows-msvc", older)
    paths = ";".join(f"Z:{it}".replace("/", "\\") for it in (python, python / "Library/bin"))
    wine = ["env", f"WINEPREFIX={home / 'wine'}", f"WINEPATH={paths}", "WINEDEBUG=-all"]
    wine += [
        "WINEDLLOVERRIDES=mscoree=;mshtml=;ucrtbase=n,b;winedbg.exe=",
        "LC_ALL=C.UTF-8",
        "wine",
    ]
    if not (home / "wine").exists():
        run(*wine, "reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
    return without_kernel([*wine, python / "python.exe"])


def arm(home, wheel):
    python = conda(home / "python", "python=3.12", platform="linux-aarch64")
    root = conda(
        home / "root", "sysroot_linux-aarch64>=2.28", "libstdcxx", platform="linux-aarch64"
    )
    packages = python / "lib/python3.12/site-packages"
    install_abroad(wheel, packages, "3.12", "aarch64-manylinux_2_28")
    # Tests start sys.executable, which this machine can run only through qemu.
    launcher = python / "bin/python-under-qemu"
    launcher.write_text(
        f"#!/bin/sh\nexec qemu-aarch64-static -cpu neoverse-n1 -0 '{launcher}' "
        f"-L '{root}/aarch64-conda-linux-gnu/sysroot' -E LD_LIBRARY_PATH='{root}/lib' "
        f"'{python}/bin/python3.12' \"$@\"\n"
    )
    launcher.chmod(0o755)
    return without_kernel([launcher], "--short")


def without_kernel(python, *options):
    plain = ["env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", *python, *PYTEST, "-p", "pytest_timeout"]
    return [[*plain, *TESTS], [*python, "scripts/run_lessons.py", *options]]


def try_system(system, home, wheel):
    """Test the installed wheel from a copy of the project that has no library of its own."""
    copy = home / "José"
    shutil.rmtree(copy, ignore_errors=True)
    for folder in ("tests", "notebooks", "scripts", "data", "docs"):
        shutil.copytree(PROJECT / folder, copy / folder, ignore=shutil.ignore_patterns("gathered"))
    for file in ("conftest.py", "pyproject.toml"):
        shutil.copy(PROJECT / file, copy)
    passed = True
    for command in system(home, wheel):
        try:
            run(*command, cwd=copy)
        except subprocess.CalledProcessError:
            passed = False
    return passed


def main():
    systems = {system.__name__: system for system in (newest, colab, windows, arm)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=f"of {', '.join(systems)}")
    parser.add_argument("--folder", type=Path, default=PROJECT / ".platforms")
    options = parser.parse_args()
    if unknown := set(options.systems) - set(systems):
        parser.error(f"no such system: {', '.join(unknown)}")
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH"):  # without bytecode, emulation crawls
        os.environ.pop(name, None)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

    results = {}
    for name in options.systems or systems:
        print(f"== {name}", flush=True)
        home, start = options.folder.resolve() / name, time.monotonic()
        run(*UV, "build", "-q", "--wheel", "--clear", "--out-dir", home / "dist", PROJECT)
        passed = try_system(systems[name], home, next((home / "dist").glob("*.whl")))
        results[name] = passed, (time.monotonic() - start) / 60
    for name, (passed, minutes) in results.items():
        print(f"{name}: {'passed' if passed else 'FAILED'} in {minutes:.0f} minutes")
    sys.exit(not all(passed for passed, _ in results.values()))


if __name__ == "__main__":
    main()
