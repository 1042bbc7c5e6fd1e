"""What `cmake --install` and `cpack` make of the build, and the GPUs that a build is for."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from runner import BACKEND, program
from saltation.program import REPOSITORY


def call(*words, **how):
    done = subprocess.run(words, capture_output=True, text=True, timeout=240, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def need(*tools):
    for tool in tools:
        if not shutil.which(tool):
            pytest.skip(f"needs {tool}")


@pytest.fixture(scope="module")
def build():
    need("cmake")
    folder = program().path.parent
    if not (folder / "cmake_install.cmake").exists():
        pytest.skip("needs a program that is still in its build folder")
    return folder


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a prefix")
    call("cmake", "--install", build, "--prefix", folder)
    return folder


@pytest.fixture
def shell(prefix, tmp_path):
    """Runs commands in an empty folder, with the installed program on the PATH."""
    path = f"{prefix}/bin:{os.environ['PATH']}"
    environment = {**os.environ, **program().environment, "PATH": path, "share": f"{prefix}/share"}
    return lambda script: call("bash", "-ec", script, cwd=tmp_path, env=environment)


def test_the_installed_program_runs_the_hopper_in_an_empty_folder(shell, tmp_path):
    shell("saltation init hopper")
    shell(f"saltation run hopper.yaml --backend {BACKEND} --set time.steps=4")
    assert (tmp_path / "output/hopper/summary.json").exists()


def test_the_installed_package_steps_a_case_with_no_checkout(build, prefix, shell):
    if not any(build.glob("_saltation.*")):
        pytest.skip("needs a build with saltation.engine")
    (packages,) = prefix.glob("lib/python3*/*-packages")
    script = (
        "import saltation.engine as e; s = e.Simulation('hopper.yaml'); s.step(4); print(s.steps)"
    )
    shell("saltation init hopper")
    assert shell(f'SALTATION=none PYTHONPATH="{packages}" {sys.executable} -c "{script}"') == "4\n"


def test_the_installed_completion_knows_the_commands(shell):
    script = """source "$share/bash-completion/completions/saltation"
        COMP_WORDS=(saltation sw) COMP_CWORD=1
        _saltation
        echo "${COMPREPLY[@]}" """
    assert shell(script) == "sweep\n"


def test_the_installed_job_scripts_find_what_they_start(shell):
    shell("""unset SALTATION
        source "$share/saltation/slurm/job.sh"
        "$saltation" --version
        test -x "$scripts/scaling"
        test -x "$scripts/../with-mps" """)


def test_the_installed_manual_has_all_that_it_links_to(prefix):
    manual = prefix / "share/doc/saltation"
    assert (manual / "LICENSE").exists()
    links = [
        (page, target)
        for page in [manual / "README.md", *manual.glob("docs/*.md")]
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert links
    for page, target in links:
        assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_debian_package_asks_for_the_libraries_and_for_mpirun(build, tmp_path):
    need("dpkg-shlibdeps", "file")
    if not re.search(r"libmpi\.so\S* => (/usr)?/lib/", call("ldd", program().path)):
        pytest.skip("needs a program that was built with Debian's Open MPI")
    call("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("saltation_*.deb")
    contents = call("dpkg-deb", "--contents", package)
    assert "./usr/bin/saltation\n" in contents
    assert ("-packages/_saltation." in contents) == any(build.glob("_saltation.*"))
    wanted = call("dpkg-deb", "--field", package, "Depends")
    for name in ("openmpi-bin", "libhdf5-openmpi", "libyaml-cpp", "libfmt", "libgomp"):
        assert name in wanted


@pytest.mark.parametrize("name", ["HDF5_IS_PARALLEL", "HDF5_PROVIDES_PARALLEL", "HDF5_FOUND"])
def test_only_a_parallel_hdf5_is_taken_whichever_its_version(tmp_path, name):
    need("cmake")
    commands = ("find_package", "target_compile_definitions", "add_library")
    script = tmp_path / "found.cmake"
    script.write_text(
        "".join(f"macro({command})\nendmacro()\n" for command in commands)
        + f'set({name} ON)\ninclude("{REPOSITORY}/cmake/dependencies.cmake")\n'
    )
    done = subprocess.run(["cmake", "-P", script], capture_output=True, text=True)
    assert ("without MPI" in done.stderr) == (done.returncode != 0) == (name == "HDF5_FOUND")


@pytest.mark.parametrize(
    ("asked", "cards", "built"),
    [
        ("native", "echo 8.6", "86"),
        ("native", "printf '9.0\\n7.5\\n9.0\\n6.1\\n'", "75;90"),
        ("native", "echo 12.0", "100"),
        ("native", "echo 'Failed to initialize NVML 580.95'; exit 18", "75-real;80-real;90"),
        ("all", "echo 8.6", "75-real;80-real;86-real;90-real;100"),
        ("80;90", "echo 8.6", "80;90"),
    ],
)
def test_a_build_is_for_the_local_cards_unless_told_otherwise(tmp_path, asked, cards, built):
    need("cmake")
    tools = {"nvidia-smi": cards, "nvcc": "printf 'sm_%s\\n' 100 70 75 80 86 90"}
    for name, script in tools.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    printed = call(
        *("cmake", "-DCMAKE_CUDA_COMPILER=nvcc", f"-DCMAKE_CUDA_ARCHITECTURES={asked}"),
        *("-P", REPOSITORY / "cmake/architectures.cmake"),
        env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"},
    )
    assert printed == f"-- GPU architectures: {built}\n"
