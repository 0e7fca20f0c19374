"""The `bayeslab` command."""

import os
import sys
from importlib.metadata import version
from pathlib import Path

from bayeslab.launch.folder import LESSONS, copy_lessons

USAGE = """\
usage: bayeslab open [FOLDER] [--without-solutions] [JupyterLab options]
       bayeslab present [FOLDER] [Voilà options]

open      Copy any missing lessons into FOLDER (default: bayeslab-course) and open JupyterLab
          there. A notebook that exists is never overwritten. `bayeslab` alone does the same.
          --without-solutions leaves out the hints and solutions, for a copy to hand out.
present   Show the live figures of FOLDER (default: the packaged lessons) for a projector.

FOLDER comes first. Other options go to the server, such as --port=8890 or --no-browser."""


def main() -> None:
    args = sys.argv[1:]
    if {"-h", "--help"} & set(args):
        return print(USAGE)
    if args == ["--version"]:
        return print(f"bayeslab {version('bayeslab')}")
    command = args.pop(0) if args and not args[0].startswith("-") else "open"
    if command not in ("open", "present"):
        sys.exit(f"bayeslab: there is no command {command!r}.\n\n{USAGE}")
    solutions = "--without-solutions" not in args
    options = [arg for arg in args if arg != "--without-solutions"]
    folder = (
        Path(options.pop(0)).expanduser().resolve() if options and not options[0].startswith("-") else None
    )
    for before, arg in zip(["=", *options], options, strict=False):
        if not arg.startswith("-") and (
            "=" in before or before in ("--no-browser", "--debug", "--allow-root")
        ):
            sys.exit(f"bayeslab: {arg!r} is out of place. Put the folder first, in quotes if it has spaces.")
    try:
        if command == "open":
            _open(folder or Path("bayeslab-course").resolve(), solutions, options)
        else:
            _present(folder or LESSONS, options)
    except KeyboardInterrupt:  # before the server has taken over Ctrl-C
        sys.exit(130)


def _open(folder: Path, solutions: bool, options: list[str]) -> None:
    try:
        notices, first_time = copy_lessons(folder, solutions)
    except ValueError as error:
        sys.exit(f"bayeslab: {error}")
    except OSError as error:
        sys.exit(f"bayeslab: cannot write to {folder} ({error.strerror}). Name another: bayeslab open FOLDER")
    _announce(notices)
    from bayeslab.launch.lab import run_lab

    run_lab(folder, first_time, options)


def _present(folder: Path, options: list[str]) -> None:
    if not any(folder.glob("*.ipynb")):
        sys.exit(
            f"bayeslab: {folder} is not a folder of notebooks. Leave it out to present the packaged lessons."
        )
    _announce([])
    from bayeslab.launch.lecture import run_lecture

    run_lecture(folder, options)


def _announce(notices: list[str]) -> None:
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        notices = [*notices, "running as root, so the notebooks' code has full control of this machine."]
    for notice in notices:
        print(f"bayeslab: {notice}", flush=True)
