import gzip
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import splogcore as sc
from splogcore.reading.parts import File
from splogcore.runtime import memory
from splogcore.runtime.progress import reporting_to
from splogcore.settings.declared import Settings
from splogcore.study.sources import of_corpus
from splogcore.study.study import Study
from splogcore.ui.serving import memory as server  # now, under the usual budget
from splogcore.ui.serving.queue import WorkQueue
from splogcore.ui.serving.results import Results
from tests.benchmarks.scaling import generate
from tests.ui.driving import Visit

MB = memory.MEGABYTE


@pytest.fixture
def budget(monkeypatch):
    monkeypatch.setattr(server.KEEPER, "reserved", 0)
    return lambda megabytes: monkeypatch.setenv(memory.VARIABLE, str(megabytes))


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("budget") / "texts.csv", 600)


@pytest.mark.parametrize(
    ("flags", "cause", "changed"),
    [
        ("--ngrams 1,5 --min-docs 1", "ngrams=1,5", "--min-docs"),
        ("--split 1 --dimensions 500", "split=1", "--split"),
        ("--unit characters --ngrams 1,8 --min-docs 1", "ngrams=1,8", "--ngrams"),
        ("--min-docs 1 --dimensions 400", "400 dimensions", "--dimensions"),
    ],
)
def test_a_refusal_names_its_cause_and_flags_that_fit(splog, budget, texts, flags, cause, changed):
    budget(60)
    refused = splog("spectrum", texts, *flags.split())
    line = refused.stderr.splitlines()[-1]
    assert refused.exit_code == 2
    assert cause in line
    remedy = re.search(r"room for 60 MB\. Use (.*), or raise SPLOG_MAX_MEMORY_MB", line)[1].split()
    assert changed in remedy
    assert splog("spectrum", texts, *flags.split(), *remedy).exit_code == 0


def test_passages_too_many_to_fit_can_still_be_read(splog, budget, texts):
    budget(60)
    assert splog("map", texts, "--split", 2).exit_code == 2
    assert splog("read", texts, "--split", 2).exit_code == 0


def test_the_page_takes_the_remedy_in_one_click(budget, texts):
    visit = Visit("sample=smoking", files=[File(texts.name, texts.read_bytes())])
    budget(60)
    visit.change(split=1, dimensions=500)
    assert "(split=1) would take" in visit.text
    next(one for one in visit.app.button if one.label.startswith("Set split=")).click()
    assert not visit.run().has_failed
    assert visit.session.settings.split != 1


def test_a_corpus_that_is_already_read_gets_one_remedy_for_all_stages(budget, texts):
    source = of_corpus("given", sc.read(texts))
    study = Study.of(source, Settings(split=1, dimensions=500))
    budget(60)
    with pytest.raises(memory.BudgetError) as refusal:
        study.corpus()
    assert study.changed(**refusal.value.remedy).space().dimensions >= 100


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("long.txt", b"word " * 400_000),
        ("rows.csv", b"text\n" + b"a b\n" * 20_000),
        ("packed.csv.gz", gzip.compress(bytes(6 * MB))),
    ],
    ids=["long", "rows", "packed"],
)
def test_a_file_too_large_to_read_is_refused_whole(budget, write, name, content):
    budget(5)
    with pytest.raises(
        sc.SplogError, match=f"^Reading {name.removesuffix('.gz')} would take over the 5 MB"
    ):
        sc.read([write(name, content), write("small.txt", "cat dog")])


def test_the_library_refuses_too(budget):
    budget(1)
    with pytest.raises(sc.SplogError, match="Fitting 100 dimensions to 200 documents"):
        sc.fit(np.random.default_rng(0).random((200, 300)))


@pytest.mark.parametrize("value", ["0", "2GB", ""])
def test_a_bad_budget_is_named(splog, budget, value):
    budget(value)
    assert "SPLOG_MAX_MEMORY_MB must be a whole number" in splog("map", "sample:smoking").stderr


def test_the_default_is_a_share_of_what_the_process_may_have(monkeypatch):
    monkeypatch.delenv(memory.VARIABLE, raising=False)
    monkeypatch.setattr(memory, "capacity", lambda: 2000 * MB)
    assert memory.budget() == 1400 * MB


def test_the_limits_of_a_container_and_of_those_around_it_are_found(write, tmp_path):
    write("proc/self/cgroup", "0::/class/app\n4:memory:/old\n3:cpu:/other\n")
    write("sys/fs/cgroup/class/app/memory.max", "max\n")
    write("sys/fs/cgroup/class/memory.max", "2000\n")
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n")
    assert list(memory.container_limits(tmp_path)) == [2000, 3000]


def test_large_work_waits_for_room_while_small_work_goes_on(budget, monkeypatch):
    budget(100)
    monkeypatch.setattr(memory.KEEPER, "admit", WorkQueue(Results(1), 1, 1, 60).room_for)
    order, is_waiting = [], threading.Event()

    def work(megabytes):
        with reporting_to(lambda *_: is_waiting.set()), memory.taking(megabytes * MB, "Work"):
            order.append(megabytes)

    with ThreadPoolExecutor() as pool, memory.taking(95 * MB, "Work"):
        pool.submit(work, 60)
        assert is_waiting.wait(20)
        pool.submit(work, 10).result(20)
        assert (order, memory.spare()) == ([10], 5 * MB)
    assert (order, memory.spare()) == ([10, 60], 100 * MB)


def needed_by(splog, budget, *command):
    """In whole MB, as its refusals tell it."""
    budget(megabytes := 5)
    while (result := splog(*command)).exit_code:
        budget(megabytes := int(re.search(r"about (\d+) MB", result.stderr)[1]))
    return megabytes


@pytest.mark.parametrize(
    ("command", "work"),
    [
        ("themes", "Fitting 150 dimensions"),
        ("themes --theme 1", "Fitting 150 dimensions"),
        ("chance --layout wheel", "The chance ring"),
        ("chance", "The chance ring"),
    ],
)
def test_work_on_a_fit_is_refused_before_the_fit_with_flags_that_fit(
    splog, budget, texts, monkeypatch, command, work
):
    command = *command.split(), texts, "--min-docs", 1, "--dimensions", 150
    budget(needed_by(splog, budget, *command) - 1)
    with monkeypatch.context() as patch:
        patch.delattr("splogcore.latent.fitting.truncated_svd")
        line = splog(*command).stderr.splitlines()[-1]
    assert work in line
    assert splog(*command, *re.search(r"Use (--.*), or raise", line)[1].split()).exit_code == 0


@pytest.mark.parametrize(
    ("work", "name"),
    [
        (lambda space: sc.project(space, layout="wheel"), "Finding themes"),
        (lambda space: sc.attribute(space, "topic"), "Telling groups apart"),
        (sc.chance, "The chance ring"),
        (lambda space: sc.concordance(space, space.counts.terms[0]), "Finding . uses"),
    ],
)
def test_the_library_refuses_work_on_a_fit(budget, texts, work, name):
    space = sc.fit(sc.count(sc.read(texts)))
    budget(1)
    with pytest.raises(memory.BudgetError, match=name):
        work(space)


def test_the_scoreboard_is_refused_with_flags_that_fit(splog, budget, texts):
    command = "compare", texts, "--preset", "raw", "--min-docs", 1, "--dimensions", 300
    budget(needed_by(splog, budget, *command) - 1)
    line = splog(*command).stderr.splitlines()[-1]
    assert "Scoring recipes" in line
    assert splog(*command, *re.search(r"Use (--.*), or raise", line)[1].split()).exit_code == 0


def test_a_map_and_its_exports_do_without_what_there_is_no_room_for(
    splog, budget, texts, tmp_path, monkeypatch
):
    monkeypatch.setattr("splogcore.ui.serving.queue._MOST_IN_USE", 1e9)  # by other tests' visits
    command = "map", texts, "--layout", "wheel"
    budget(needed_by(splog, budget, *command))
    drawn = splog(*command, "--out", tmp_path / "map.svg")
    assert (drawn.exit_code, "The chance ring for" in drawn.stderr) == (0, True)

    visit = Visit("sample=smoking", files=[File(texts.name, texts.read_bytes())])
    for job in visit.change(layout="wheel").session.jobs.values():
        job.join(60)
    assert "The chance ring for 100 dimensions" in visit.run().text
    assert "beyond chance" in visit.text
    assert (visit.has_failed, bool(visit.view.wedges)) == (False, True)
    assert len(visit.session.study.themes()) > 1
    assert "UMAP on 600 points would take" in visit.change(with_umap=True).text
    assert not visit.change(with_umap=False).has_failed


def test_lines_too_many_to_hold_can_still_be_streamed(splog, budget, write, tmp_path, monkeypatch):
    path = write("a.csv", "text\n" + f"{'lengthier words, and ' * 100}\n" * 200)
    command = "concordance", path, "--term", "words", "--header-row", 1, "--separator", "tab"
    monkeypatch.setattr("splogcore.runtime.costs.of_finding", lambda *_: 0)
    budget(15)
    for flags, refusal in (
        (["--out", tmp_path / "lines.xlsx"], "20,000 rows would take .*[Ss]ave it as CSV"),
        (["--sort", "left"], "20,000 lines would take .*Leave them in order"),
    ):
        assert re.search(refusal, splog(*command, *flags).stderr)
    assert splog(*command).stdout.count("\n") == 20_001
