"""What the tests share."""

import os
import random

import pytest
import random_data

import valkor
from valkor.sheet.command import main

# The sanitizer is preloaded for Python. The tools that the tests start have their own.
os.environ.pop("LD_PRELOAD", None)


class Folder:
    """The current folder, with the records at Items in data.vlk."""

    def __init__(self, path, capsys):
        self.path = path
        self._capsys = capsys
        self.data = path / "data.vlk"

    def run(self, command, sheet, *options):
        """Returns the exit code, and leaves what was printed in `printed`."""
        status = main([command, "data.vlk", "Items", sheet, *options])
        self.printed = "".join(self._capsys.readouterr())
        return status

    def take(self, text, *options):
        (self.path / "in.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.run("import", "in.csv", *options)

    def items(self):
        return valkor.loads(self.data.read_bytes())["Items"]


@pytest.fixture
def folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path, capsys)


@pytest.fixture(params=["list", "map", "no ids", "varkor"])
def awkward(request, folder):
    """A folder whose records hold all that a spreadsheet might change."""
    rng = random.Random(4)
    if request.param == "varkor":
        folder.data.write_text("{:Items: [{:Id: '007' :A: '1.10' :B: '1234567890123456789'}]}")
        return folder
    ids = [text for text in random_data.TEXTS if text.strip() and text != "e\u0301"]
    ids += [7, 1234567890123456788, -4, 1.5]
    records = [
        {
            "Text": random_data.TEXTS[index % len(random_data.TEXTS)],
            "Number": random_data.NUMBERS[index % len(random_data.NUMBERS)],
            "Any": random_data.value(rng, 1),
        }
        for index in range(len(ids))
    ]
    if request.param == "list":
        records = [{"Id": key, **record} for key, record in zip(ids, records, strict=True)]
    elif request.param == "map":
        records = dict(zip(ids, records, strict=True))
    document = valkor.Document({"Items": records})
    spellings = "[007, 1.10, 0xFF, 1e3, -0.0, inf, 0.10000000000000001, 0.00001, 1234.5678]"
    document.find("Items[0]")["Spellings"] = valkor.Document.parse(spellings)
    document.save(folder.data)
    return folder
