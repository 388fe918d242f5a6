"""No use of the package crashes the interpreter or leaks, and random edits act as on plain data."""

import contextlib
import copy
import gc
import random
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
import random_data

import valkor
from valkor import Document


def test_a_removed_value_raises_and_a_value_outlives_its_document():
    document = Document.parse("{:a: {:b: [1]} :c: [[2]]}")
    removed, kept = document["a"]["b"], document["c"][0]
    del document["a"]
    document["d"] = {"e": [3]}
    for use in (len, list, memoryview, valkor.dumps, Document, lambda view: view.append(1)):
        with pytest.raises(ReferenceError):
            use(removed)
    del document
    gc.collect()
    kept.append(3)
    assert kept == [2, 3]


def test_cycles_are_refused_and_a_document_can_hold_a_copy_of_itself():
    cycle = []
    cycle.append({"a": cycle})
    document = Document({"a": [1]})
    for use in (valkor.dumps, document.update, document["a"].append):
        with pytest.raises(ValueError, match="Circular"):
            use(cycle)
    document["a"].append(document)
    document["a"] = document.root
    assert document == {"a": {"a": [1, {"a": [1]}]}}


def nested(depth):
    data = []
    for _ in range(depth - 1):
        data = [data]
    return data


def test_deep_nesting_is_refused():
    assert valkor.dumps(valkor.loads(valkor.dumps(nested(512)))).count("[") == 512
    with pytest.raises(ValueError, match="deeper"):
        valkor.dumps(nested(100_000))
    with pytest.raises(valkor.Error):
        valkor.loads("[" * 100_000)


def test_a_document_that_edits_made_too_deep_fails_cleanly():
    document = Document([])
    innermost = document.root
    for _ in range(100):
        innermost.append(nested(500))
        innermost = innermost.find("[0]" * 500)
    for use in (Document.dumps, Document.unwrap, Document.to_binary):
        with pytest.raises(ValueError):
            use(document)
    assert len(innermost.path) > 150_000
    for use in (Document, document.diff, document.make_patch, document.update, document.append):
        with contextlib.suppress(ValueError):
            use(document)


def test_callbacks_may_change_what_is_being_written():
    outer = {"list": [object()] * 5, "after": 1}
    assert valkor.loads(valkor.dumps(outer, default=lambda _: outer["list"].clear())) == {
        "list": [None],
        "after": 1,
    }
    outer = {"a": object(), "b": 1}
    with pytest.raises(RuntimeError):
        valkor.dumps(outer, default=lambda _: outer.clear())

    document = Document({"a": [1]})

    class Remover:
        def tolist(self):
            del document["a"]

    with pytest.raises(ReferenceError):
        document["a"][0] = Remover()


def test_callbacks_that_never_stop_calling_back_reach_the_recursion_limit():
    def write(_):
        return valkor.dumps([[[object()]]], default=write)

    def read(_):
        return valkor.loads("[" * 400 + "{}" + "]" * 400, object_hook=read)

    for endless in (write, read):
        with pytest.raises(RecursionError):
            endless(None)


def test_damaged_binary_files_are_refused():
    rng = random.Random(3)
    whole = valkor.dumps([random_data.value(rng) for _ in range(5)], binary=True)
    for size in range(1, len(whole), 7):
        with pytest.raises(valkor.Error):
            valkor.loads(whole[:size])


def edit_at_random(rng, view, plain):
    """Does the same to a container and to the plain data that it equals."""
    new = random_data.value(rng, 2)
    if isinstance(plain, dict):
        key = rng.choice([*plain, rng.choice(random_data.TEXTS)])
        edits = [("__setitem__", key, new), ("__delitem__", key), ("pop", key), ("popitem",)]
        edits += [("setdefault", key, new), ("update", {key: new}), ("get", key)]
        edits += [(name, {key: new}) for name in ("__or__", "__ror__", "__ior__")]
    else:
        index = rng.randrange(-len(plain) - 1, len(plain) + 2)
        part = slice(index, rng.randrange(-3, 5), rng.choice([None, 2, -1]))
        edits = [("__setitem__", index, new), ("__delitem__", index), ("insert", index, new)]
        edits += [("append", new), ("pop", index), ("reverse",), ("extend", [new, 1])]
        edits += [("__delitem__", part), ("__setitem__", part, [new]), ("__getitem__", part)]
        edits += [("__imul__", rng.randrange(2)), ("__mul__", 2), ("__lt__", []), ("__ge__", [])]
    name, *arguments = rng.choice(edits)
    try:
        expected = getattr(plain, name)(*copy.deepcopy(arguments))
    except (LookupError, ValueError) as error:
        with pytest.raises(type(error)):
            getattr(view, name)(*arguments)
    else:
        assert getattr(view, name)(*arguments) == expected


@pytest.mark.parametrize("seed", range(8))
def test_random_edits_act_as_on_plain_data(seed):
    rng = random.Random(seed)
    plain = {"a": [random_data.value(rng) for _ in range(4)], "b": {}, "c": [[1, 2]]}
    document = Document.parse(valkor.dumps(plain, binary=seed % 2 == 1))
    held = []
    for _ in range(150):
        view, part = document.root, plain
        while part and rng.random() < 0.7:
            step = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not isinstance(part[step], dict | list):
                break
            view, part = view[step], part[step]
        held.append(view)
        edit_at_random(rng, view, part)
        assert document == plain
        repr(rng.choice(held))
    assert valkor.loads(document.dumps()) == plain


def test_threads_may_share_a_document():
    document = Document({"log": [], "scratch": {}})
    start = threading.Barrier(4)

    def work(number):
        start.wait()
        for index in range(60):
            document["log"].append(number)
            with contextlib.suppress(KeyError, ReferenceError):
                document["scratch"]["a"] = {"b": [index]}
                document["scratch"]["a"]["b"].append(1)
                del document["scratch"]["a"]
            valkor.loads(document.dumps())

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert sorted(document["log"]) == sorted([0, 1, 2, 3] * 60)


def test_no_object_is_leaked():
    schema = valkor.Schema(Document({"Schema": 1, "Root": "int"}))
    data = {"key" * 30: [1000, 2.5, "text", 10**30], 7: {f"k{i}": [i] for i in range(8)}}

    def use_everything():
        text = valkor.dumps(data, sort_keys=False)
        valkor.loads(text)
        valkor.loads(text, object_pairs_hook=list, parse_int=str)
        document = Document.parse(valkor.dumps({"a": list(range(9))}, binary=True))
        bytes(memoryview(document["a"]))
        document.validate(schema)
        document.diff(data)
        document.apply_patch(document.make_patch(data))
        for failing in (lambda: valkor.loads(text + "]"), lambda: valkor.dumps([data, {1}])):
            with contextlib.suppress(TypeError, ValueError):
                failing()

    def blocks_after(rounds):
        for _ in range(rounds):
            use_everything()
        gc.collect()
        return len(tracemalloc.take_snapshot().traces)

    tracemalloc.start()
    try:
        before = blocks_after(30)
        growth = blocks_after(150) - before
    finally:
        tracemalloc.stop()
    assert growth < 120  # Python's own caches account for a few
