"""Builds the wheel with CMake. It needs nothing from PyPI, so pip can build offline.

ABAX_BUILD_DIR names a CMake build folder to reuse.
"""
import base64
import hashlib
import os
import re
import shutil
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
PYTHON = f"cp{sys.version_info.major}{sys.version_info.minor}"
TAG = f"{PYTHON}-{PYTHON}{sys.abiflags}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"


class UnsupportedOperation(Exception):
    """PEP 517's name for what cannot be built here. A front end then builds a wheel directly."""


def _metadata() -> str:
    lines = ["Metadata-Version: 2.1", "Name: abax", f"Version: {VERSION}",
             f"Summary: {PROJECT['description']}", f"License: {PROJECT['license']['text']}",
             f"Requires-Python: {PROJECT['requires-python']}"]
    for extra, packages in PROJECT["optional-dependencies"].items():
        lines.append(f"Provides-Extra: {extra}")
        lines += [f'Requires-Dist: {package}; extra == "{extra}"' for package in packages]
    readme = (ROOT / PROJECT["readme"]).read_text(encoding="utf-8")
    return "\n".join([*lines, "Description-Content-Type: text/markdown", "", readme])


def _write_dist_info(parent: Path) -> Path:
    info = parent / f"{NAME}.dist-info"
    info.mkdir()
    scripts = "".join(f"{name} = {target}\n" for name, target in PROJECT["scripts"].items())
    for name, text in {
        "METADATA": _metadata(),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: abax\nRoot-Is-Purelib: false\nTag: {TAG}\n",
        "entry_points.txt": f"[console_scripts]\n{scripts}",
        "LICENSE": (ROOT / "LICENSE").read_text(),
    }.items():
        (info / name).write_text(text, encoding="utf-8")
    return info


def _cmake(*words: str | Path) -> None:
    subprocess.run(["cmake", *words], check=True)


def _build(default_folder: Path) -> Path:
    build = Path(os.environ.get("ABAX_BUILD_DIR", default_folder)).resolve()
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    fresh = [] if (build / "CMakeCache.txt").exists() else [
        "-DABAX_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}"]
    _cmake("-S", ROOT, "-B", build, "-DABAX_PYTHON=ON", *fresh)
    _cmake("--build", build, "--parallel", jobs, "--target", "abax", "abax_python")
    return build


def _record_line(path: Path, root: Path) -> str:
    content = path.read_bytes()
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{path.relative_to(root)},sha256={digest},{len(content)}\n"


def _pack_wheel(root: Path, wheel_directory: str) -> str:
    info = _write_dist_info(root)
    files = sorted(path for path in root.rglob("*") if path.is_file())
    record = "".join(_record_line(path, root) for path in files)
    (info / "RECORD").write_text(f"{record}{info.name}/RECORD,,\n")
    wheel = Path(wheel_directory, f"{NAME}-{TAG}.whl")
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in [*files, info / "RECORD"]:
            archive.write(path, path.relative_to(root))
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: Any = None,
                metadata_directory: str | None = None) -> str:
    # Beside the sources, where a compiler cache sees the same relative paths every time.
    with tempfile.TemporaryDirectory(prefix="build-", dir=ROOT) as scratch:
        build, root = _build(Path(scratch)), Path(scratch, "wheel")
        for component in ("program", "python"):
            _cmake("--install", build, "--prefix", root / "abax", "--strip", "--component",
                   component)
        return _pack_wheel(root, wheel_directory)


def build_editable(wheel_directory: str, config_settings: Any = None,
                   metadata_directory: str | None = None) -> str:
    """The wheel only points to a package of links, to the checkout and to what was built."""
    build = _build(ROOT / "build-editable")
    package = build / "editable" / "abax"
    shutil.rmtree(package, ignore_errors=True)
    (package / "bin").mkdir(parents=True)
    (package / "bin" / "abax").symlink_to(build / "abax")
    module = build / f"_native{sysconfig.get_config_var('EXT_SUFFIX')}"
    if not module.exists():
        raise UnsupportedOperation(f"{build} was set up for another Python; remove it")
    for path in [module, *(ROOT / "python" / "abax").iterdir()]:
        if path.name != "__pycache__":
            (package / path.name).symlink_to(path)
    with tempfile.TemporaryDirectory() as root:
        Path(root, "abax.pth").write_text(f"{package.parent}\n", encoding="utf-8")
        return _pack_wheel(Path(root), wheel_directory)


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Any = None) -> str:
    """Spares pip a whole build just to learn the name and version."""
    return _write_dist_info(Path(metadata_directory)).name


prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        raise UnsupportedOperation("a source distribution is made from a git checkout, with git")
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True,
                             check=True).stdout.split("\0")[:-1]
    site = "build/site/index.html"
    tracked += [site] if (ROOT / site).exists() else []
    target = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(target, "w:gz") as archive, tempfile.NamedTemporaryFile() as info:
        for name in tracked:
            archive.add(ROOT / name, f"{NAME}/{name}")
        Path(info.name).write_text(_metadata(), encoding="utf-8")
        archive.add(info.name, f"{NAME}/PKG-INFO")
    return target.name
