"""Kernels under other compilers, other parents, and other homes for the cache."""
import json
import os
import shutil
import signal
import subprocess

import pytest


def origin(abax, game="tic-tac-toe", **env):
    return abax.json("compile", game, env={"ABAX_CACHE": "cache", **env})["kernel"]


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("clang++"), reason="Clang is not installed")
@pytest.mark.parametrize("isa", ["avx512", "avx2", "portable"])
@pytest.mark.parametrize("game", ["pessoi", "colchester", "latrunculi"])
def test_clang_builds_kernels_that_play_the_same_games(abax, game, isa):
    env = {"CXX": "clang++", "ABAX_ISA": isa}
    built = abax.json("compile", game, env=env)
    assert built["kernel"] in ("built", "cached")
    if built["instruction_set"] != isa:
        pytest.skip(f"this processor lacks {isa}, so its kernels are not tested")
    for agent, games in [("random", 1000), ("greedy", 20)]:
        words = ["match", game, "--agent", agent, "--games", games, "--engine"]
        compiled = abax.json(*words, "compiled", env=env)
        assert compiled | {"seconds": 0, "engine": ""} == (
            abax.json(*words, "bytecode") | {"seconds": 0, "engine": ""})


def test_a_parent_may_ignore_its_children(abax):
    def compiled(**env):
        return subprocess.run(
            [abax.path, "compile", "tic-tac-toe", "--json"], cwd=abax.folder, capture_output=True,
            text=True, env={**os.environ, "ABAX_CACHE": "cache", **env},
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))

    failing = script(abax.folder / "cxx", 'g++ "$@"; echo "error: out of cheese"; exit 1')
    assert "out of cheese" in compiled(CXX=failing).stderr
    assert json.loads(compiled().stdout)["kernel"] == "built"


@pytest.mark.parametrize("cxx", ["wrapper mycxx", "front/mycxx"])
def test_a_new_compiler_behind_a_wrapper_builds_anew(abax, cxx):
    real = abax.folder / "bin" / "mycxx"
    script(real, 'exec g++ "$@"')
    script(abax.folder / "bin" / "wrapper", 'exec "$@"')
    script(abax.folder / "front" / "mycxx", 'exec mycxx "$@"')
    env = {"CXX": cxx, "PATH": f"{real.parent}:{os.environ['PATH']}"}
    assert [origin(abax, **env), origin(abax, **env)] == ["built", "cached"]
    script(real, 'exec g++ "$@" # a later release')
    assert origin(abax, **env) == "built"


def test_a_relative_xdg_cache_home_is_ignored(abax):
    home = abax.folder / "home"
    assert origin(abax, ABAX_CACHE="", XDG_CACHE_HOME="here", HOME=str(home)) == "built"
    assert not (abax.folder / "here").exists()
    assert list((home / ".cache" / "abax").rglob("*.so"))


def test_an_unusable_cache_is_named_once(abax):
    abax.write("a-file", "")
    (abax.folder / "shared" / "kernels").mkdir(parents=True)
    (abax.folder / "shared" / "kernels").chmod(0o777)
    for folder, cause in [("a-file", "cannot be made"), ("shared", "others can write")]:
        done = abax.run("compare", "tic-tac-toe", "connect-four", "--agent", "random", "--games", 1,
                        "--engine", "compiled", env={"ABAX_CACHE": folder})
        [notice] = [line for line in done.stderr.splitlines() if "ABAX_CACHE" in line]
        assert cause in notice and folder in notice


def test_a_full_cache_evicts_what_was_used_least_lately(abax):
    kernels = abax.folder / "cache" / "kernels"
    origin(abax)
    for entry in kernels.iterdir():
        os.utime(entry, (1, 1))
    older, newer, foreign = (kernels / f"{name}.so" for name in ("a" * 32, "b" * 32, "mine"))
    for path, used in [(older, 2), (newer, 3), (foreign, 0)]:
        path.write_bytes(bytes(600_000))
        os.utime(path, (used, used))
    assert origin(abax) == "cached"
    assert origin(abax, "connect-four", ABAX_CACHE_MB="1") == "built"
    assert [path.exists() for path in (older, newer, foreign)] == [False, True, True]
    assert origin(abax) == "cached"


OTHER_PROCESSOR = r"""
#include <dlfcn.h>
#include <cstdio>
#include <cstring>
extern "C" FILE* fopen64(const char* path, const char* mode) {
  const auto real = reinterpret_cast<decltype(&fopen64)>(dlsym(RTLD_NEXT, "fopen64"));
  return real(std::strcmp(path, "/proc/cpuinfo") == 0 ? "cpuinfo" : path, mode);
}
"""


def test_another_processor_builds_anew(abax):
    subprocess.run(["g++", "-shared", "-fPIC", abax.write("other.cpp", OTHER_PROCESSOR), "-o",
                    "other.so"], cwd=abax.folder, check=True)
    env = {"CXX": "g++ -march=native", "LD_PRELOAD": str(abax.folder / "other.so")}
    abax.write("cpuinfo", "flags\t\t: avx2 avx512f\n")
    assert [origin(abax, **env), origin(abax, **env)] == ["built", "cached"]
    abax.write("cpuinfo", "flags\t\t: avx2\n")
    assert origin(abax, **env) == "built"
