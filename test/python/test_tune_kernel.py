"""tune_kernel takes Kernel Tuner's arguments, returns its results, and never lets a wrong config win."""

import itertools
import json

import numpy as np
import pytest
from scaling_kernel import ANSWER, IDLE, INPUT, OVERRUN, SIZE, SOURCE, SYNTAX_ERROR, column, tune

import hiptune
from hiptune.file_utils import store_metadata_file, store_output_file
from hiptune.util import get_config_string


def test_each_config_has_its_parameters_times_and_metrics(capsys):
    metrics = {"GB/s": lambda p: 8 * SIZE / p["time"] / 1e6, "cost": "time * block_size_x", "half": "cost / 2"}
    results, env = tune({"block_size_x": np.array([32, 64, 2048])}, answer=ANSWER, metrics=metrics, iterations=3)
    assert column(results, "block_size_x") == [32, 64]
    for each in results:
        assert each["time"] == pytest.approx(sorted(each["times"])[1]) and len(each["times"]) == 3
        assert each["half"] == each["time"] * each["block_size_x"] / 2 and each["GB/s"] > 0
    assert env["best_config"] == min(results, key=lambda each: each["time"])
    assert env["device_name"] and not env["interrupted"] and not env["failed_configs"]
    assert json.loads(json.dumps([results, env])) == [results, env]
    assert "[2/2] block_size_x=" in capsys.readouterr().out


def test_quiet_prints_nothing_and_nothing_is_stored(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HIPTUNE_TUNED_DIR", "tuned")
    assert len(tune(quiet=True)[0]) == 1
    assert capfd.readouterr() == ("", "") and not list(tmp_path.iterdir())


def test_configs_that_fail_are_not_results():
    with pytest.warns(
        RuntimeWarning, match=r"2 of 4 configs gave wrong results.*arguments\[0\]\[0\] is 0.* in answer\[0\]"
    ):
        results, env = tune({"fault": [SYNTAX_ERROR, IDLE, OVERRUN, 0]}, answer=ANSWER)
    assert column(results, "fault") == [0] and env["best_config"]["fault"] == 0
    syntax, idle, overrun = env["failed_configs"]
    assert syntax["__error__"] == "CompilationFailedConfig" and "misspelled" in syntax["hiptune_message"]
    assert "wrong result" in idle["hiptune_message"] and "past the end" in overrun["hiptune_message"]


def test_the_tolerance_is_that_of_allclose():
    assert tune(answer=[2 * INPUT.astype("float64") * (1 + 8e-6), None, None], atol=0)[0]
    assert tune(answer=[2 * INPUT + 0.01, None, None], atol=0.011)[0]
    with pytest.raises(RuntimeError, match="none of the 1 configs passed.*wrong result"):
        tune(answer=[2 * INPUT + 0.01, None, None], atol=0.009)


def test_with_no_answer_a_config_with_another_output_is_timed_but_cannot_win():
    with pytest.warns(RuntimeWarning, match="1 of 2 configs give another output"):
        results, env = tune({"fault": [0, IDLE]}, metrics={"fitness": "1 + fault"}, objective="fitness")
    assert [each.get("output_differs") for each in results] == [None, True]
    assert env["best_config"]["fault"] == 0


def test_with_no_answer_atol_says_how_far_the_configs_may_differ():
    source = SOURCE.replace("2 * in[i];", "2 * in[i] + 0.01f * (blockDim.x == 32);")
    results, _ = tune({"block_size_x": [64, 32]}, kernel_source=source, atol=0.02)
    assert [each.get("output_differs") for each in results] == [None, None]


def test_a_first_config_that_cannot_be_a_reference_gives_a_warning():
    with pytest.warns(RuntimeWarning, match="outputs are not compared.*changes no output"):
        assert len(tune({"fault": [IDLE, 0]})[0]) == 2


def test_verify_sees_each_configs_outputs_and_decides():
    seen = []

    def same_sum(answer, outputs, atol=None):
        seen.append((atol, outputs[0].shape, outputs[1], outputs[2]))
        return np.isclose(answer[0], outputs[0].sum(), atol=atol)

    with pytest.warns(RuntimeWarning, match="verify rejects"):
        results, _ = tune({"fault": [IDLE, 0]}, answer=[2 * INPUT.sum(), None, None], verify=same_sum, atol=0.01)
    assert column(results, "fault") == [0] and seen == [(0.01, (SIZE,), None, None)] * 2


@pytest.mark.parametrize("argument", ["verify", "metrics", "grid_div_x"])
def test_an_exception_in_a_users_function_reaches_the_caller(argument):
    def broken(*_):
        raise LookupError("the user's own")

    with pytest.raises(LookupError, match="the user's own"):
        tune(**{argument: {"rate": broken} if argument == "metrics" else broken})


def test_random_restrictions_leave_the_same_configs_in_every_form():
    random = np.random.default_rng(2)
    for _ in range(2):
        a, b = (random.choice(8, 3, replace=False).tolist() for _ in range(2))
        least = min(a) + max(b)
        expected = [(i, j) for i, j in itertools.product(a, b) if j != 0 and i // j + i + j >= least]
        for restrictions in (
            ["b != 0", f"a // b + a + b >= {least}"],
            lambda p, least=least: p["b"] != 0 and p["a"] // p["b"] + p["a"] + p["b"] >= least,
            [lambda b, a, least=least: a // b + a + b >= least, "b != 0"],
        ):
            results, _ = tune({"a": a, "b": b}, restrictions=restrictions, quiet=True)
            assert list(zip(column(results, "a"), column(results, "b"), strict=True)) == expected


def test_a_restriction_is_called_only_for_the_parameters_that_it_reads():
    calls = []

    def rule(p):
        calls.append(p)
        return p["a"] == 2 and p["b"] == 1

    wide = {"a": range(3), "b": range(3), "c": range(1000)}
    results, _ = tune(wide, restrictions=[rule, lambda p: p.copy()["c"] == 7])
    assert [(each["a"], each["b"], each["c"]) for each in results] == [(2, 1, 7)] and len(calls) < 30


GRID_SOURCE = """
__constant__ int offset[2];
__global__ void grid(int* out, float2 z) {
    extern __shared__ int shared[];
    if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y != 0) return;
    shared[15] = offset[1] + EXTRA;
    const int found[] = {(int)gridDim.x, (int)gridDim.y, (int)blockDim.x, (int)blockDim.y, shared[15], (int)z.y};
    for (int i = 0; i < 6; ++i) out[i] = found[i];
}
"""


@pytest.mark.parametrize(
    ("problem_size", "options", "grid"),
    [
        ((100, 9), {}, [13, 5]),
        ((100, 9), {"grid_div_x": ["wide", "tile"], "grid_div_y": []}, [5, 9]),
        (("tile * 2.5", np.int64(9)), {"grid_div_x": [], "grid_div_y": 4}, [7, 3]),
        (lambda p: (10 * p["tile"], 4), {"grid_div_x": lambda p: p["tile"]}, [10, 2]),
    ],
)
def test_the_launch_is_kernel_tuners(problem_size, options, grid):
    arguments = [np.zeros((2, 3), "int32", order="F"), np.complex64(1 + 6j)]
    out, scalar = hiptune.run_kernel(
        "grid",
        GRID_SOURCE,
        problem_size,
        arguments,
        {"wide": 8, "block_size_y": 2, "tile": 3},
        block_size_names=["wide"],
        cmem_args={"offset": np.array([0, 40], "int32")},
        smem_args={"size": lambda p: 8 * p["wide"]},
        compiler_options=["-DEXTRA=2"],
        **options,
    )
    assert out.ravel("F").tolist() == [*grid, 8, 2, 42, 6]
    assert scalar is arguments[1] and not arguments[0].any()


def test_the_source_may_be_a_file_that_includes_another(tmp_path, monkeypatch):
    # The folder is too deep for a socket's path, and its name means something to a shell.
    folder = tmp_path / ("a $(b) 'c' " + "d" * 100)
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    (folder / "scale.cuh").write_text(SOURCE)
    (folder / "scale.cu").write_text('#include "scale.cuh"\n')
    for source in ("scale.cu", '#include "scale.cuh"\n'):
        assert tune(kernel_source=source, answer=ANSWER, restrictions=lambda p: True)[0]


def test_arguments_may_be_any_librarys_arrays(library):
    arguments = [library.array(np.zeros(SIZE, "float32")), library.array(INPUT), np.int32(SIZE)]
    assert tune(arguments=arguments, answer=[library.array(2 * INPUT), None, None])[0]


def test_a_search_keeps_to_its_budget_and_follows_the_objective():
    assert len(tune({"a": range(40)}, strategy="random_sample", seed=1)[0]) == 4
    results, env = tune(
        {"a": range(1, 201)},
        strategy="bayes_opt",
        strategy_options={"max_fevals": 40},
        metrics={"gain": lambda p: 1 / (1 + abs(p["a"] - 150) / 50)},
        objective="gain",
        objective_higher_is_better=True,
        seed=1,
    )
    assert len(results) == 40 and env["best_config"]["gain"] == max(column(results, "gain"))
    assert sum(abs(a - 150) <= 25 for a in column(results, "a")) > 18


def test_the_cache_keeps_results_for_a_later_call(tmp_path, capsys):
    cache = tmp_path / "scale"
    first, _ = tune({"a": [1, 2]}, cache=cache)
    assert list(json.loads((tmp_path / "scale.json").read_text())["cache"]) in (
        ["64,0,1", "64,0,2"],
        ["64,0,2", "64,0,1"],
    )
    capsys.readouterr()
    assert tune({"a": [1, 2]}, cache=cache)[0] == first
    assert tune({"a": [1, 2]}, cache=cache, restrictions="a == 2")[0] == first[1:]
    assert "[" not in capsys.readouterr().out
    more, _ = tune({"a": [2, 3]}, cache=cache)
    assert more[0] == first[1] and column(more, "a") == [2, 3]
    for changed in ({"kernel_source": SOURCE + "\n"}, {"answer": ANSWER}, {"problem_size": 999}, {"tune_params": {}}):
        with pytest.raises(ValueError, match="^cache: .* has the results of"):
            tune(**{"tune_params": {"a": [1]}} | changed, cache=cache)


def test_a_cache_is_refused_for_another_launch(tmp_path):
    tune(cache=tmp_path / "cache")
    for changed in ({"grid_div_x": ["2 * block_size_x"]}, {"smem_args": {"size": 16}}):
        with pytest.raises(ValueError, match="^cache: .* has the results of another source, launch"):
            tune(**changed, cache=tmp_path / "cache")


def test_a_cached_config_stays_the_reference_when_the_first_one_is_excluded(tmp_path):
    tune({"block_size_x": [32, 64]}, cache=tmp_path / "cache")
    with pytest.warns(RuntimeWarning, match="1 of 3 configs give another output") as caught:
        results, _ = tune(
            {"block_size_x": [32, 128, 256, 64], "fault": [IDLE, 0]},
            restrictions=["block_size_x > 32", "(fault != 0) == (block_size_x == 128)"],
            cache=tmp_path / "cache",
        )
    assert [each["block_size_x"] for each in results if each.get("output_differs")] == [128] and len(caught) == 1


def test_a_misspelt_symbol_is_blamed_on_cmem_args():
    with pytest.raises(ValueError, match="^cmem_args: .* no symbol taps"):
        tune(cmem_args={"taps": INPUT})


def test_a_whole_float_stays_a_float_in_the_kernel():
    source = "__global__ void inverse(double* y) { y[0] = 1 / s; }"
    assert hiptune.run_kernel("inverse", source, 1, [np.zeros(1)], {"s": 2.0, "block_size_x": 1})[0][0] == 0.5
    found = []
    hiptune.tune_kernel("inverse", source, 1, [np.zeros(1)], {"s": [2, 4.0], "block_size_x": [1]}, atol=0.125,
                        verify=lambda answer, outputs, **options: found.append((outputs[0][0], options)) or True)
    assert {value for value, _ in found} == {0, 0.25} and found[0][1] == {"atol": 0.125}


def test_a_config_that_failed_against_a_mistaken_answer_is_tried_again(tmp_path):
    with pytest.raises(RuntimeError, match="wrong result"):
        tune(answer=[INPUT, None, None], cache=tmp_path / "cache")
    assert len(tune(answer=ANSWER, cache=tmp_path / "cache")[0]) == 1


def test_an_unfinished_cache_of_kernel_tuner_is_continued_on_the_same_device(tmp_path):
    def write(device):
        heading = {"device_name": device, "kernel_name": "scale", "problem_size": [SIZE], "cache": {}}
        entry = {"block_size_x": 32, "fault": 0, "time": 123.0}
        (tmp_path / "old.json").write_text(json.dumps(heading)[:-2] + f'\n"32,0": {json.dumps(entry)},')

    write("another GPU")
    with pytest.raises(ValueError, match="another device"):
        tune({"block_size_x": [32, 64]}, cache=tmp_path / "old.json")
    write(tune()[1]["device_name"])
    results, _ = tune({"block_size_x": [32, 64]}, cache=tmp_path / "old.json")
    assert column(results, "block_size_x") == [32, 64] and results[0]["time"] == 123


def test_results_are_written_as_t4_and_as_text(tmp_path):
    results = [{"a": 1, "time": 0.25, "times": [0.25]}, {"a": 2, "time": 0.125, "output_differs": True}]
    store_output_file(tmp_path / "new" / "out", results, {"a": [1, 2]})
    good, bad = json.loads((tmp_path / "new" / "out.json").read_text())["results"]
    assert (good["configuration"], good["invalidity"], bad["invalidity"]) == ({"a": 1}, "correct", "correctness")
    store_metadata_file(tmp_path / "machine.json")
    assert "cpu" in str(json.loads((tmp_path / "machine.json").read_text())["metadata"]["environment"])
    assert get_config_string(results[0], ["a", "time"], {"time": "ms"}) == "a=1, time=0.250ms"


@pytest.mark.parametrize(
    "options",
    [
        {"platform": 1},
        {"texmem_args": {"tex": INPUT}},
        {"compiler": "nvcc"},
        {"defines": {}},
        {"log": 10},
        {"simulation_mode": True},
        {"parallel": 2},
        {"observers": [object()]},
        {"objectives": {"time": False}},
        {"lang": "OpenCL"},
        {"kernel_source": lambda p: SOURCE},
        {"strategy": "genetic_algorithm"},
        {"strategy_options": {"popsize": 10}},
    ],
    ids=lambda options: next(iter(options)),
)
def test_an_argument_that_is_not_supported_raises(options):
    with pytest.raises(NotImplementedError, match=next(iter(options))):
        tune(**options)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"arguments": [INPUT, INPUT, SIZE]}, TypeError, r"arguments\[2\] has the type int"),
        ({"arguments": [INPUT, INPUT, np.int64(SIZE)]}, ValueError, r"arguments\[2\].* 8 bytes"),
        ({"arguments": [INPUT, INPUT]}, ValueError, "2 arguments are given"),
        ({"answer": [INPUT]}, TypeError, "answer must be a list of 3"),
        ({"answer": [INPUT[1:], None, None]}, TypeError, r"answer\[0\] has 999 values"),
        ({"answer": [None, None, None]}, ValueError, "nothing would be checked"),
        ({"tune_params": {"a": 4}}, TypeError, r"tune_params\['a'\]"),
        ({"tune_params": {"a": [2**70]}}, ValueError, "64 bits"),
        ({"tune_params": {"a": []}}, ValueError, "^tune_params.* a has 0 values"),
        ({"tune_params": {"a": ["1\n#error"]}}, ValueError, "^tune_params.*line break"),
        ({"tune_params": {"fault": [SYNTAX_ERROR]}}, ValueError, "misspelled"),
        ({"restrictions": ["blocksize > 1"]}, ValueError, r"^restrictions\[0\].*blocksize"),
        ({"restrictions": lambda p: False}, ValueError, r"^restrictions\[0\] \(a function\) leaves no config"),
        ({"restrictions": lambda p: p["missing"]}, ValueError, r"^restrictions\[0\].*KeyError\('missing'\)"),
        ({"tune_params": {"block_size_x": [2048]}}, ValueError, "^the limit on a block's threads"),
        ({"kernel_name": "scales"}, ValueError, "^kernel_name: .*no kernel named scales"),
        ({"kernel_source": "missing.cu"}, FileNotFoundError, "missing.cu"),
        ({"problem_size": 1.5}, TypeError, "problem_size"),
        ({"problem_size": 0}, ValueError, "^problem_size"),
        ({"cmem_args": {"table": INPUT}}, ValueError, "no symbol table"),
        ({"iterations": 0}, ValueError, "iterations"),
        ({"device": 99}, ValueError, "99"),
        ({"objective": "speed"}, ValueError, "objective"),
        ({"metrics": {"speed": "1 / time"}, "objective": "speed"}, ValueError, "objective_higher_is_better"),
        ({"metrics": {"timestamp": "time"}}, ValueError, "metrics has the key 'timestamp'"),
        ({"cache": "/no/such/folder/cache.json"}, OSError, "^cache"),
    ],
)
def test_a_mistake_raises_and_names_its_cause(options, error, message):
    with pytest.raises(error, match=message):
        tune(**options)
