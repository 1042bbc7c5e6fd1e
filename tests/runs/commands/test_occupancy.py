"""`saltation occupancy`, against known figures and against the CUDA runtime."""

import functools
import json

import pytest
from runner import has_gpu, program
from saltation.program import RunError


def printed(options):
    return program().call("occupancy", *options.split())


@functools.cache
def occupancy(options):
    return json.loads(printed(f"{options} --json"))


@pytest.mark.parametrize(
    ("threads", "percent", "limiter"),
    [(128, 33.3, "blocks"), (256, 66.7, "blocks"), (384, 100.0, "threads")],
)
def test_an_sm_of_four_blocks_needs_large_ones(threads, percent, limiter):
    options = f"--gpu h100 --max-threads 1536 --max-blocks 4 --threads {threads}"
    result = occupancy(options)
    assert result["occupancy"] == pytest.approx(percent / 100, abs=5e-4)
    assert (result["blocks_per_sm"], result["limiter"]) == (4, limiter)
    assert f"{percent}%" in printed(options)


def test_a_block_takes_whole_warps():
    result = occupancy("--gpu a40 --threads 112")
    assert (result["blocks_per_sm"], result["warps_per_sm"]) == (12, 48)
    assert result["blocks_per_wave"] == 12 * 84
    assert "waves" not in result


@pytest.mark.parametrize(
    ("options", "blocks", "limiter"),
    [
        # 33 registers count as 40, so each of four partitions holds 12 warps.
        ("--gpu a100 --threads 64 --registers 33", 24, "registers"),
        # The driver adds 1 KiB to each block: 228 KiB hold three of 58, not four of 57.
        ("--gpu h100 --threads 128 --shared 58368", 3, "shared_memory"),
        ("--gpu h100 --threads 128 --shared 232448", 1, "shared_memory"),
        ("--gpu t4 --threads 32 --shared 16384", 4, "shared_memory"),
    ],
)
def test_registers_and_shared_memory_limit_the_blocks(options, blocks, limiter):
    result = occupancy(options)
    assert (result["blocks_per_sm"], result["limiter"]) == (blocks, limiter)


@pytest.mark.parametrize(
    ("blocks", "waves", "tail"), [(20, 0.25, 0.25), (160, 2, 1), (200, 2.5, 0.5)]
)
def test_blocks_come_in_waves(blocks, waves, tail):
    result = occupancy(f"--gpu sm_90 --sms 10 --threads 256 --blocks {blocks}")
    assert (result["blocks_per_wave"], result["waves"], result["tail_fill"]) == (80, waves, tail)
    assert "sms_assumed_from" not in result


@pytest.mark.parametrize(("name", "sms"), [("A10", 72), ("H100-PCIe", 114), ("RTX_4090", 128)])
def test_a_card_may_be_named_in_any_letter_case(name, sms):
    assert occupancy(f"--gpu {name} --threads 128")["sms"] == sms


def test_an_architecture_takes_a_typical_count_of_sms_and_says_so():
    result = occupancy("--gpu sm_80 --threads 128")
    assert (result["sms"], result["sms_assumed_from"]) == (108, "a100")
    assert "that of the a100" in printed("--gpu sm_80 --threads 128")


def test_the_table_lists_the_sizes_that_fit_and_marks_the_best():
    options = "--gpu h100 --registers 128"
    rows = occupancy(options)
    assert [row["threads"] for row in rows] == list(range(32, 513, 32))
    best = [row["threads"] for row in rows if row["best"]]
    assert best == [32, 64, 128, 256, 512]
    lines = printed(options).splitlines()
    assert [int(line.split()[0]) for line in lines if line.endswith("best")] == best


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--gpu h1000", 'did you mean "h100"?'),
        ("--gpu sm_70", "write sm_75, sm_80"),
        ("--threads 128", "--gpu is required"),
        ("--gpu h100 --threads 0", "1 to 1024 threads"),
        ("--gpu h100 --threads 2000", "1 to 1024 threads"),
        ("--gpu h100 --threads many", "--threads"),
        ("--gpu h100 --registers 300", "0 to 255 registers"),
        ("--gpu h100 --shared 232449", "232448 bytes of shared memory"),
        ("--gpu h100 --threads 1024 --registers 128", "too few registers"),
        ("--gpu h100 --threads 1024 --max-threads 512", "write at most 512"),
        ("--gpu h100 --max-threads 1000", "multiple of 32"),
        ("--gpu h100 --max-blocks 0", "--max-blocks: 0 is out of range"),
        ("--gpu h100 --sms 0", "--sms: 0 is out of range"),
        ("--gpu h100 --blocks -1", "--blocks: -1 is out of range"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, words):
    with pytest.raises(RunError) as caught:
        printed(options)
    assert caught.value.code == 2
    assert words in caught.value.message


def test_the_list_of_kernels_says_that_it_needs_a_gpu():
    if has_gpu():
        pytest.skip("needs a machine without a GPU")
    with pytest.raises(RunError, match="needs a GPU"):
        program().call("info", "--kernels")


@pytest.mark.gpu
@pytest.mark.usefixtures("gpu")
def test_it_equals_the_cuda_runtime_for_every_kernel():
    card, _, *lines = program().call("info", "--kernels").splitlines()
    architecture = card.split(", ")[-2]
    names = []
    for line in lines:
        threads, registers, shared, blocks, percent, limiter, name = line.split(maxsplit=6)
        result = occupancy(
            f"--gpu {architecture} --threads {threads} --registers {registers} --shared {shared}"
        )
        assert (result["blocks_per_sm"], result["limiter"]) == (int(blocks), limiter), line
        assert f"{100 * result['occupancy']:.1f}%" == percent, line
        names.append(name)
    resident = "loop: particles.advance particles.conduct walls.drive"
    assert {"particles.advance", resident} <= set(names)
