"""load, loads, dump and dumps, mostly against json."""

import codecs
import collections
import decimal
import enum
import gc
import io
import itertools
import json
import locale
import math
import pickle
import random
import re
import subprocess

import pytest
import random_data

import valkor


def test_random_data_comes_back_with_its_types_in_every_form():
    rng = random.Random(1)
    for _ in range(200):
        data = random_data.value(rng)
        for written in (
            valkor.dumps(data, pack=rng.random() < 0.5),
            valkor.dumps(data, binary=True),
        ):
            assert repr(valkor.loads(written)) == repr(data)


def test_dumps_is_formatted_and_agrees_with_the_converter():
    rng = random.Random(2)
    data = [random_data.value(rng) for _ in range(50)]
    text = valkor.dumps(data).encode()
    assert subprocess.run(["vlkfmt", "-"], input=text, capture_output=True).stdout == text
    convert = ["vlk", "convert", "--from", "vlk", "--to", "json", "-", "-"]
    assert json.loads(subprocess.run(convert, input=text, capture_output=True).stdout) == data


def test_each_spelling_of_a_number_is_exact():
    text = "[007, -0, 0xFF, 0x1e, 0x10000000000000000, 1e2, 1E+2, 2.0, 1e999, -inf]"
    expected = [7, 0, 255, 30, 2**64, 100.0, 100.0, 2.0, math.inf, -math.inf]
    assert repr(valkor.loads(text)) == repr(expected)
    assert math.isnan(valkor.loads("nan"))
    assert valkor.loads(f"[{10**19 - 1}, {10**18 - 1}]") == [10**19 - 1, 10**18 - 1]


def test_quoted_numbers_are_numbers_only_on_request():
    text = """{:A: '20' :B: ['1.5', '007', 'x', "3", '', 'true']}"""
    assert valkor.loads(text)["A"] == "20"
    expected = {"A": 20, "B": [1.5, "007", "x", "3", "", "true"]}
    assert repr(valkor.loads(text, quoted_numbers=True)) == repr(expected)
    assert valkor.dumps([1, True], style="varkor") == "['1', '1']"


def test_objects_with_the_same_keys_share_nothing():
    data = [{key: [index] for key in "abcdefgh"} for index in range(5)]
    data += [
        dict(reversed(data[0].items())),
        {f"a long key that differs {i} inside": i for i in range(9)},
    ]
    for _ in range(3):
        loaded = valkor.loads(valkor.dumps(data))
        assert repr(loaded) == repr(data)
        loaded[3].clear()


def test_records_that_share_keys_and_values_come_back_as_they_were():
    rng = random.Random(5)
    keys = ["", "a", "ab", "abcdefg", "abcdefgh", "abcdefghi", "a:b", "é", "k" * 65]
    keys += [f"the same {middle} at both ends" for middle in "xy"]
    values = [0, 512, -512, 2**40, 1.0, 2.5, True, None, [], {}, *keys]
    orders = [rng.sample(keys, rng.randrange(5, 9)) for _ in range(700)]

    def record(order):
        return {k: record(order) if rng.random() < 0.05 else rng.choice(values) for k in order}

    for in_use in (3, 3, 700):
        data = [record(rng.choice(orders[:in_use])) for _ in range(in_use * 2 + 50)]
        for binary in (False, True):
            assert repr(valkor.loads(valkor.dumps(data, binary=binary))) == repr(data)


def test_a_binary_file_gives_the_numbers_of_its_text():
    text = """[[0.5, 1.5, 2.5, 1], [0.1, 2.0, 1e999, 1.10], [0.10000000000000001, 0.25], ['1.5'],
        [18446744073709551615, 1], [-1, 300], [-0.0, 0.5], 3.4028235e38, 1e-7, 0x10, -0]"""
    assert repr(valkor.loads(valkor.Document.parse(text).to_binary())) == repr(valkor.loads(text))


def test_the_first_of_a_repeated_key_counts():
    record = "{:a: 1 :b: 2 :c: 3 :d: 4 :e: 5 :a: 6}"
    assert [each["a"] for each in valkor.loads(f"[{record}, {record}, {record}]")] == [1, 1, 1]
    assert valkor.loads("{:a: 1 :a: 2}", object_pairs_hook=list) == [("a", 1), ("a", 2)]


def test_a_value_that_a_repeated_key_drops_can_come_again():
    assert valkor.loads('[{:a: 1 :a: "dropped"}, "another", "dropped"]')[2] == "dropped"
    record = "{:a: 1000 :b: 2 :c: 3 :d: 4 :e: 5 :f: [6]}"
    text = f"[{record}, {record}, {{:a: 1 :a: {record} :a: 2000}}, {record}, 2000]"
    assert valkor.loads(text)[3:] == [valkor.loads(record), 2000]


def test_hooks_get_what_those_of_json_do():
    hooks = {
        "object_hook": lambda pairs: sorted(pairs.items()),
        "parse_float": decimal.Decimal,
        "parse_int": str,
        "parse_constant": str,
    }
    ours = valkor.loads("{:b: [1.10, 0x10, -inf, nan] :a: {}}", **hooks)
    assert repr(ours) == repr(json.loads('{"b": [1.10, 16, -Infinity, NaN], "a": {}}', **hooks))
    with pytest.raises(TypeError, match="parse_floats"):
        valkor.loads("1", parse_floats=str)
    with pytest.raises(ZeroDivisionError):
        valkor.loads("{:a: [{}]}", object_hook=lambda _: 1 / 0)


def test_the_options_of_dumps_are_those_of_json():
    class Tier(enum.IntEnum):
        RARE = 2

    ordered = collections.OrderedDict(a=1, b=2)
    ordered.move_to_end("a")
    cases = [
        ({1: (Tier.RARE,), None: ordered, 1.5: 0, False: 0, Tier.RARE: 0}, {}),
        ({"b": 1, "a": {"d": 1, "c": 2}}, {"sort_keys": True}),
        ({(1,): 1, "a": 2}, {"skipkeys": True}),
        ([{3}], {"default": list}),
    ]
    for data, options in cases:
        expected = json.loads(json.dumps(data, **options))
        assert repr(valkor.loads(valkor.dumps(data, **options))) == repr(expected)


@pytest.mark.parametrize("indent", [4, 0, -1, 20, "\t", "", " \t"])
def test_lines_are_indented_as_json_indents_them(indent):
    def margins(text):
        return re.findall(r"^[ \t]*", text.rstrip(), re.MULTILINE)

    data = {"it's": {'a"': "'", "b": {"c": 1}}}
    assert margins(valkor.dumps(data, indent=indent)) == margins(json.dumps(data, indent=indent))
    data = {"it's": ["a\n  b\\", "'\n  "]}
    assert valkor.loads(valkor.dumps(data, indent=indent, style="varkor")) == data


def test_ensure_ascii_escapes_text_and_keys():
    assert valkor.dumps({"é": "😀"}, ensure_ascii=True) == '{\n  :"\\u00e9": "\\ud83d\\ude00"\n}\n'
    rng = random.Random(6)
    texts = ["".join(rng.choices("é😀a:'\"\\ \n/", k=rng.randrange(5))) for _ in range(300)]
    data = [{key: {key: text}} for key, text in itertools.pairwise(texts)]
    for pack in (False, True):
        text = valkor.dumps(data, ensure_ascii=True, indent="\t", pack=pack)
        assert text.isascii()
        assert valkor.loads(text) == data


def test_subclasses_of_the_encoder_and_decoder_give_their_hooks():
    class Encoder(json.JSONEncoder):
        def default(self, o):
            return sorted(o)

    class Decoder(json.JSONDecoder):
        def __init__(self, **options):
            super().__init__(object_hook=lambda pairs: list(pairs.items()), **options)

    text = valkor.dumps({"b": {1.5}, "a": 1}, cls=Encoder, sort_keys=True, separators=(",", ":"))
    loaded = valkor.loads(text, cls=Decoder, parse_float=str, strict=False)
    assert loaded == [("a", 1), ("b", ["1.5"])]


@pytest.mark.parametrize(
    ("data", "options", "error"),
    [
        ({3}, {}, TypeError),
        ({(1,): 1}, {}, TypeError),
        ({1: 1, "1": 2}, {}, ValueError),
        ("\ud800", {}, ValueError),
        (math.nan, {"allow_nan": False}, ValueError),
        (None, {"style": "varkor"}, valkor.Error),
        (1, {"indent": "-"}, ValueError),
        (1, {"width": -1}, ValueError),
        ("é", {"style": "varkor", "ensure_ascii": True}, ValueError),
        (1, {"cls": type("Own", (json.JSONEncoder,), {"encode": str})}, TypeError),
        (object(), {"default": lambda same: same}, ValueError),
    ],
)
def test_what_cannot_be_written_is_refused(data, options, error):
    with pytest.raises(error):
        valkor.dumps(data, **options)


def test_files_are_text_or_binary_by_their_names(tmp_path):
    data = {"é": [1, 2.5]}
    for name, mode in (("a.vlk", "w"), ("b.vlk", "wb"), ("c.vlkb", "wb")):
        with open(tmp_path / name, mode, encoding=None if "b" in mode else "utf-8") as file:
            valkor.dump(data, file)
        with open(tmp_path / name, "rb") as file:
            assert valkor.load(file) == data
    assert (tmp_path / "c.vlkb").read_bytes() == valkor.dumps(data, binary=True)
    assert valkor.load(io.StringIO("\ufeff[1,\r\n2]")) == [1, 2]


def test_an_error_has_its_file_line_column_and_hint(tmp_path):
    path = tmp_path / "slip (1).vlk"
    path.write_text("{\n  :Speed: 1.5f\n}")
    with path.open() as file, pytest.raises(valkor.Error) as loading:
        valkor.load(file)
    with pytest.raises(ValueError) as reading:
        valkor.Document.read(path)
    for error in (loading.value, reading.value, pickle.loads(pickle.dumps(loading.value))):
        assert (error.file, error.line, error.column, error.hint) == (str(path), 2, 11, "write 1.5")
        assert "slip (1).vlk:2:11: error: found 1.5f" in str(error)


@pytest.mark.parametrize("text", ['\ufeff["é", ?]', '\ufeff[\r\n"😀",\r\n\t"é", ?]', "?"])
def test_an_error_has_its_place_as_json_gives_it(text):
    for source in (text, text.encode(), memoryview(text.encode())):
        with pytest.raises(valkor.Error) as caught:
            valkor.loads(source)
        assert (caught.value.doc, caught.value.pos) == (text, text.index("?"))


def test_the_collector_is_left_as_it_was():
    valkor.loads("[[]]")
    assert gc.isenabled()
    gc.disable()
    valkor.loads("[[]]")
    was_enabled = gc.isenabled()
    gc.enable()
    assert not was_enabled


def test_a_file_opened_in_a_legacy_default_encoding_is_still_utf8(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")
    path = tmp_path / "a.vlk"
    with open(path, "w", encoding="cp1252") as file:
        file.write("// first\n")
        valkor.dump(["é", "剣"], file)
    assert path.read_bytes() == '// first\n["é", "剣"]\n'.encode()
    with open(path, encoding="cp1252") as file:
        assert valkor.load(file) == ["é", "剣"]


def test_dump_takes_a_codecs_writer_and_a_vlkb_file_opened_as_text(tmp_path):
    with open(tmp_path / "a.vlk", "wb") as file:
        valkor.dump(["é"], codecs.getwriter("utf-8")(file))
    assert (tmp_path / "a.vlk").read_bytes() == '["é"]\n'.encode()
    with open(tmp_path / "a.vlkb", "w", encoding="utf-8") as file:
        valkor.dump(["é"], file)
    assert (tmp_path / "a.vlkb").read_bytes() == valkor.dumps(["é"], binary=True)
    with open(tmp_path / "a.vlkb", encoding="utf-8") as file:
        assert valkor.load(file) == ["é"]


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "utf-8-sig"])
def test_a_file_opened_in_a_named_encoding_can_be_read(tmp_path, encoding):
    with open(tmp_path / "a.vlk", "w", encoding=encoding) as file:
        valkor.dump({"é": "ü"}, file)
    assert valkor.Document.read(tmp_path / "a.vlk") == {"é": "ü"}
