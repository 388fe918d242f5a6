"""Editing a Document: what a save changes, paths, comments, schemas, patches and buffers."""

import copy
import gc
import pickle
from dataclasses import astuple

import numpy
import pytest

import valkor
from valkor import Document

SHOP = """// The shop
{
  :Colour:   0xFF00AA
  :Items: [
    {:Id: "sword" :Price: 1.50}, // sharp
    {:Id: "axe"   :Price: 7},
  ]
}
"""


@pytest.fixture
def shop(tmp_path):
    path = tmp_path / "shop.vlk"
    path.write_bytes(SHOP.replace("\n", "\r\n").encode())
    return path


def test_a_save_changes_only_what_was_edited(shop):
    before = shop.read_bytes()
    document = Document.read(shop)
    document["Items"][0]["Price"] = 1.5
    document["Items"][-1]["Price"] += 1
    document["Colour"] = 0xAB
    document.save()
    assert shop.read_bytes() == before.replace(b": 7", b": 8").replace(b"FF00AA", b"0000AB")


def test_a_save_does_not_overwrite_someone_elses(shop):
    document = Document.read(shop)
    shop.write_text("[1]")
    with pytest.raises(valkor.ChangedError):
        document.save()
    assert shop.read_text() == "[1]"
    document.save(overwrite=True)
    document.save()
    assert Document.read(shop) == document
    with pytest.raises(OSError):
        document.save(shop.parent / "absent" / "shop.vlk")
    with pytest.raises(FileNotFoundError):
        Document.read(shop.parent / "absent.vlk")


def test_update_keeps_comments_with_their_records():
    document = Document.parse(SHOP)
    data = document.unwrap()
    document.update(data)
    assert document.dumps() == SHOP
    data["Items"].reverse()
    del data["Colour"]
    document.update(data, keep_missing=True)
    assert "Colour" in document
    document.update(data)
    assert document == data
    assert document.comment("Items[1]", "after") == "sharp"


def test_paths_and_comments():
    document = Document.parse(SHOP)
    assert document.select("Items[*].Price") == [1.5, 7]
    assert document.find("Items[Id=axe]").path == "{}{Items}[1]"
    assert document.position("Items[1].Price") == (6, 27)
    assert document.comment() == "The shop"
    document.set("Items[Id=axe].Price", 9)
    document.set_comment("Colour", "pink", "after")
    document["Items"][0].rename("Price", "Cost")
    expected = SHOP.replace(": 7", ": 9").replace("AA", "AA // pink")
    assert document.dumps() == expected.replace(":Price: 1.50", ":Cost: 1.50")
    for path, error in (("Nope", KeyError), ("Items[*]", ValueError), ("Items[", valkor.Error)):
        with pytest.raises(error):
            document.find(path)


def test_rearranging_loses_no_record_and_no_comment():
    document = Document.parse(SHOP)
    items = document["Items"]
    items.sort(key=lambda item: item["Id"])
    assert document.comment("Items[1]", "after") == "sharp"
    items.insert(0, items.pop())
    assert document.comment("Items[0]", "after") == "sharp"
    items[0], items[1] = items[1], items[0]
    assert document.select("Items[*].Id") == ["axe", "sword"]
    items[:] = reversed(items)
    items += items
    assert document.select("Items[*].Id") == ["sword", "axe"] * 2


def test_a_refused_edit_leaves_the_document_as_it_was():
    text = "{ :A: ['1'] :B: {} }"
    document = Document.parse(text, quoted_numbers=True)
    for edit in (
        lambda: document.__setitem__("C", [1, None]),
        lambda: document["A"].append(None),
        lambda: document["A"].extend([2, None]),
        lambda: document["B"].__setitem__("a:b", 1),
        lambda: document.update({"A": [2, None]}),
        lambda: document.root.rename("A", "B"),
        lambda: document.apply_patch({"Patch": 1, "Steps": [{"Remove": "A"}, {"Remove": "Z"}]}),
    ):
        with pytest.raises(valkor.Error):
            edit()
        assert document.dumps() == text
    document["A"][0] += 1
    assert document.dumps() == text.replace("1", "2")


def test_a_repeated_key_shows_once():
    document = Document.parse("{:a: 1 :b: 2 :a: 3}")
    assert (len(document), list(document.items())) == (2, [("a", 1), ("b", 2)])
    del document["a"]
    assert document == {"b": 2}


def test_validation_gives_positions_and_hints():
    schema = '{:Schema: 1 :Root: {:Color: "int" :Items: "any"}}'
    [finding] = Document.parse(SHOP, name="shop").validate(valkor.Schema(Document.parse(schema)))
    assert astuple(finding)[:6] == ("error", "unknown-key", "shop", 3, 3, "{}{Colour}")
    assert ":Color:" in finding.hint
    for given in (Document.parse(schema), valkor.loads(schema)):
        assert Document.parse(SHOP, name="shop").validate(given) == [finding]
    with pytest.raises(valkor.Error, match="intt"):
        valkor.Schema(Document.parse(schema.replace("int", "intt")))


def test_a_patch_does_what_the_diff_says():
    before, after = Document.parse(SHOP), Document.parse(SHOP)
    after["Items"][1]["Price"] = 8
    del after["Colour"]
    assert set(map(astuple, before.diff(after))) == {
        ("removed", "{}{Colour}", 0xFF00AA, None),
        ("replaced", "{}{Items}[1]{Price}", 7, 8),
    }
    before.apply_patch(valkor.Patch.parse(before.make_patch(after).dumps()))
    assert before.dumps() == after.dumps()


def test_copies_are_independent():
    document = Document.parse(SHOP)
    for other in (
        copy.copy(document),
        copy.deepcopy(document),
        pickle.loads(pickle.dumps(document)),
    ):
        assert other.dumps() == SHOP
        other["Items"].clear()
    copy.deepcopy(document["Items"]).clear()
    assert pickle.loads(pickle.dumps(document["Items"])) == document["Items"]
    assert document.dumps() == SHOP
    assert valkor.loads(valkor.dumps([document["Items"]])) == [document["Items"]]


def test_numpy_takes_a_packed_array_without_a_copy(tmp_path):
    rows = [[index + 0.5, 1.25, -2.5] for index in range(8)]
    Document({"Rows": numpy.array(rows), "Ids": list(range(300))}).save(tmp_path / "mesh.vlkb")
    mesh = Document.read(tmp_path / "mesh.vlkb")
    array, ids = numpy.asarray(mesh["Rows"]), memoryview(mesh["Ids"])
    assert numpy.shares_memory(array, numpy.asarray(mesh["Rows"]))
    assert not array.flags.writeable
    mesh["Rows"][0][0] = 9.5
    assert numpy.asarray(mesh["Rows"])[0, 0] == 9.5
    mesh.clear()
    del mesh
    gc.collect()
    assert (array.tolist(), ids.format, ids.tolist()) == (rows, "H", list(range(300)))


def test_an_array_in_text_has_no_buffer():
    numbers = Document.parse("[1, 2]").root
    with pytest.raises(BufferError):
        memoryview(numbers)
    assert numpy.asarray(numbers).tolist() == [1, 2]


def test_against_data_spellings_are_no_change_but_types_are():
    shop = Document.parse(SHOP)
    data = shop.unwrap()
    assert shop.diff(data) == []
    assert shop.make_patch(data)["Steps"] == []
    del data["Items"][0]
    data["Items"][0]["Price"] = "7"
    assert [(change.kind, change.after) for change in shop.diff(data)] == [
        ("removed", None),
        ("replaced", "7"),
    ]
    assert shop.dumps() == SHOP


def test_a_save_through_a_link_keeps_someone_elses_changes(tmp_path):
    path, link = tmp_path / "a.vlk", tmp_path / "link.vlk"
    path.write_text("[1]")
    link.symlink_to(path)
    document = Document.read(path)
    path.write_text("[1, 2]")
    with pytest.raises(valkor.ChangedError):
        document.save(link)
    assert path.read_text() == "[1, 2]"


def test_views_inside_a_replaced_list_keep_their_contents():
    doc = valkor.Document({"A": [{"X": 1}, {"X": 2}], "B": [{"X": 3}]})
    old = list(doc["A"])
    doc["A"] = list(doc["B"])
    doc["B"] = old
    assert doc.unwrap() == {"A": [{"X": 3}], "B": [{"X": 1}, {"X": 2}]}
    first = doc["B"][0]
    doc["B"][:] = [{"X": 8}, {"X": 2}]
    assert first == {"X": 1}


def test_a_view_that_an_assignment_left_alone_still_edits_the_document():
    doc = valkor.Document({"A": [{"X": 1}, {"X": 2}]})
    kept = doc["A"][1]
    doc["A"] = [kept]
    kept["X"] = 5
    assert doc.unwrap() == {"A": [{"X": 5}]}


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("held", [2, 50])
def test_records_of_one_shape_can_be_swapped(binary, held):
    data = [{"Id": index, "At": [index, 0]} for index in range(50)]
    doc = Document.parse(valkor.dumps({"A": data}, binary=binary))
    records = doc["A"][:held]
    place = records[0]["At"]
    doc["A"][1], doc["A"][0] = records[0], records[1]
    assert doc["A"] == [data[1], data[0], *data[2:]]
    doc["A"] = []
    assert records == data[:held]
    place.append(9)
    assert records[0]["At"] == [0, 0, 9]


def test_operators_work_on_a_document_and_its_root():
    doc = Document.parse("{\n  :a: [1.50] // kept\n}")
    doc |= {"b": 2}
    doc["a"] *= 2
    assert doc.dumps() == "{\n  :a: [1.50, 1.50] // kept\n  :b: 2\n}"
    assert list(reversed(doc)) == ["b", "a"]
    old, doc.root = doc.root, [3]
    assert old["b"] == 2
    doc += [[2], [1]]
    doc.root += [4]
    assert doc == [3, [2], [1], 4]
    assert sorted(doc[1:3]) == [[1], [2]]


def test_arranging_a_long_list_keeps_comments_and_headings():
    rows = "".join(f"  {index}, // of {index}\n" for index in range(200))
    doc = Document.parse(f"[\n  // Heading\n\n{rows}]")
    del doc[::2]
    doc.sort(key=lambda number: number % 7)
    doc.reverse()
    doc = Document.parse(doc.dumps())
    assert doc == sorted(range(1, 200, 2), key=lambda number: number % 7)[::-1]
    assert [doc.comment(f"[{at}]", "after") for at in range(100)] == [f"of {n}" for n in doc]
    assert doc.dumps().count("// Heading") == 1


def test_a_float32_has_no_more_digits_than_it_needs():
    row = numpy.array([0.1, 1e-8], numpy.float32)
    assert Document([row, row[0]]).dumps() == "[[0.1, 1e-8], 0.1]\n"


def test_an_update_from_its_own_data_changes_no_number():
    text = (
        "[-0, 1e999, -1e999, 1e-999, 1.00000000000000000001, 9223372036854775808.0, "
        "0x1E000000000000000000000000000001, 0xFFFFFFFFFFFFFFFFFF]"
    )
    document = Document.parse(text)
    assert document.diff(document.unwrap()) == []
    document.update(document.unwrap())
    assert document.dumps() == text
    data = [1, 1.0, float("inf"), 0.5, 1.5, 2**63 + 1, document[6] + 1, document[7] - 1]
    document.update(data)
    assert document == data


@pytest.mark.parametrize("first", ["'1'", "1"])
def test_a_copy_is_exact_in_a_file_that_mixes_the_styles(first):
    text = f"{{:a: {first} :b: ['2', 2, true, null, {{:\"c:d\": 'x'}}] // why\n}}"
    data = ["2", 2, True, None, {"c:d": "x"}]
    document = Document.parse(text)
    assert document.diff(document.unwrap()) == []
    assert repr(document["b"].copy()) == repr(data)
    assert repr([document["b"].pop(0) for _ in data]) == repr(data)
    document = Document.parse(text)
    old, document["b"] = document["b"], "new"
    assert repr(old) == repr(data)


def test_a_binary_file_stays_binary_under_any_name(tmp_path):
    path = tmp_path / "slot.sav"
    path.write_bytes(valkor.dumps([1], binary=True))
    document = Document.read(path)
    document.append(2)
    document.save()
    document.save(tmp_path / "slot.vlk")
    assert path.read_bytes() == valkor.dumps([1, 2], binary=True)
    assert (tmp_path / "slot.vlk").read_text() == "[1, 2]\n"
