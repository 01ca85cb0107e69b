"""What `pip` builds the wheel with: maturin, which packs the module, after a build of the command.

The command starts itself again to run people's programs, so it must be a real program.
"""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]

# maturin packs this folder of its `data`, and pip installs it on the path.
SCRIPTS = Path("python/data/scripts")


def build_wheel(wheel_directory: str, *args: Any, **kwargs: Any) -> str:
    cargo = ["cargo", "build", "--locked", "--release", "--message-format=json-render-diagnostics"]
    cargo += ["--config", "profile.release.strip=true"]
    messages = map(json.loads, subprocess.check_output(cargo).splitlines())
    command = next(it["executable"] for it in messages if it.get("executable"))
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    shutil.copy(command, SCRIPTS)
    return str(maturin.build_wheel(wheel_directory, *args, **kwargs))


def build_sdist(sdist_directory: str, *args: Any, **kwargs: Any) -> str:
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    return str(maturin.build_sdist(sdist_directory, *args, **kwargs))
