"""Builds the wheel with CMake. It needs nothing from PyPI, so pip can build offline.

ABAX_BUILD_DIR names a CMake build folder to reuse.
"""
import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = re.findall(r"project\(abax VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"abax-{VERSION}"


def _metadata() -> str:
    lines = ["Metadata-Version: 2.1", "Name: abax", f"Version: {VERSION}",
             f"Summary: {PROJECT['description']}", f"License: {PROJECT['license']['text']}",
             f"Requires-Python: {PROJECT['requires-python']}"]
    for extra, packages in PROJECT["optional-dependencies"].items():
        lines.append(f"Provides-Extra: {extra}")
        lines += [f'Requires-Dist: {package}; extra == "{extra}"' for package in packages]
    readme = (ROOT / PROJECT["readme"]).read_text(encoding="utf-8")
    return "\n".join([*lines, "Description-Content-Type: text/markdown", "", readme])


def _install_package(build: Path, package: Path) -> None:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    fresh = [] if (build / "CMakeCache.txt").exists() else [
        "-DABAX_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}"]
    commands: list[list[str | Path]] = [
        ["-S", ROOT, "-B", build, "-DABAX_PYTHON=ON", *fresh],
        ["--build", build, "--parallel", jobs, "--target", "abax", "abax_python"]]
    for component in ("program", "python"):
        commands.append(["--install", build, "--prefix", package, "--strip", "--component",
                         component])
    for command in commands:
        subprocess.run(["cmake", *command], check=True)


def _record_line(path: Path, root: Path) -> str:
    content = path.read_bytes()
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{path.relative_to(root)},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: Any = None,
                metadata_directory: str | None = None) -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}{sys.abiflags}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"
    # Beside the sources, where a compiler cache sees the same relative paths every time.
    with tempfile.TemporaryDirectory(prefix="build-", dir=ROOT) as scratch:
        root = Path(scratch, "wheel")
        _install_package(Path(os.environ.get("ABAX_BUILD_DIR", scratch)), root / "abax")
        info = root / f"{NAME}.dist-info"
        info.mkdir()
        scripts = "".join(f"{name} = {target}\n" for name, target in PROJECT["scripts"].items())
        for name, text in {
            "METADATA": _metadata(),
            "WHEEL": f"Wheel-Version: 1.0\nGenerator: abax\nRoot-Is-Purelib: false\nTag: {tag}\n",
            "entry_points.txt": f"[console_scripts]\n{scripts}",
            "LICENSE": (ROOT / "LICENSE").read_text(),
        }.items():
            (info / name).write_text(text, encoding="utf-8")
        files = sorted(path for path in root.rglob("*") if path.is_file())
        record = "".join(_record_line(path, root) for path in files)
        (info / "RECORD").write_text(f"{record}{info.name}/RECORD,,\n")
        wheel = Path(wheel_directory, f"{NAME}-{tag}.whl")
        with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in [*files, info / "RECORD"]:
                archive.write(path, path.relative_to(root))
    return wheel.name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Any = None) -> str:
    """Spares pip a whole build just to learn the name and version."""
    info = Path(metadata_directory, f"{NAME}.dist-info")
    info.mkdir()
    (info / "METADATA").write_text(_metadata(), encoding="utf-8")
    return info.name


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True,
                             check=True).stdout.split("\0")[:-1]
    target = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(target, "w:gz") as archive, tempfile.NamedTemporaryFile() as info:
        for name in tracked:
            archive.add(ROOT / name, f"{NAME}/{name}")
        Path(info.name).write_text(_metadata(), encoding="utf-8")
        archive.add(info.name, f"{NAME}/PKG-INFO")
    return target.name
