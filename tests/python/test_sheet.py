"""vlksheet: round trips, edits, and sheets as people save them."""

import csv
import datetime

import openpyxl
import pytest

import valkor

ITEMS = """{
  :Items: [
    // The starter
    {:Id: "sword" :Code: "007" :Stats: {:Hp: 1200 :Speed: 1.50} :Rare: false :Tags: ["a", "b"]},
    {:Id: "axe"   :Code: "x"   :Stats: {:Hp: 0x10 :Speed: 2.0} :Rare: true :Tags: []}, // heavy
  ]
}
"""
SHEET = """Id,Code,Stats.Hp,Stats.Speed,Rare,Tags,Tags[0],Tags[1]
sword,'007,1200,1.50,false,,a,b
axe,x,'0x10,2.0,true,[],,
"""
FASTER = ITEMS.replace("2.0", "2.25")


@pytest.fixture
def items(folder):
    folder.data.write_text(ITEMS)
    return folder


@pytest.mark.parametrize("sheet", ["out.csv", "out.tsv", "out.xlsx"])
def test_export_and_import_change_no_byte(awkward, sheet):
    before = awkward.data.read_bytes()
    assert awkward.run("export", sheet) == 0, awkward.printed
    assert awkward.run("import", sheet, "--prune") == 0, awkward.printed
    assert awkward.printed == "data.vlk: 0 cells changed, 0 rows added, 0 removed\n"
    assert awkward.data.read_bytes() == before


def test_no_cell_is_a_formula(awkward):
    awkward.run("export", "out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        for cell in (cell for row in csv.reader(file) for cell in row):
            assert not cell.lstrip().startswith(("=", "+", "-", "@")) or float(cell) <= 0
    awkward.run("export", "out.xlsx")
    rows = openpyxl.load_workbook("out.xlsx").active
    assert {cell.data_type for row in rows for cell in row} <= {"s", "n", "b"}


def test_a_row_is_a_record_and_a_column_a_leaf(items):
    assert items.run("export", "out.csv") == 0
    assert (items.path / "out.csv").read_text() == SHEET


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.replace("2.0", "2.25").replace("1.50", "1.5").replace("true", "TRUE"),
        "Id,Stats.Speed,Stats.Hp\naxe,2.250E+00,1.6e1\n",
        "Id;Stats.Speed;Stats.Hp\r\nsword;1,5;1.200\r\naxe;2,25;16",
        'Id,Stats.Speed,Stats.Hp\nsword,1.5,"1,200"\naxe,2.25,16\n',
        "\ufeffId\tStats.Speed\tRare\naxe\t2.25\tWAHR\n",
        "Id\tStats.Speed\naxe\t2.25\n".encode("utf-16"),
        "sep=;\nWeapons, by id;\n;\n STATS.speed ;ID;# notes\n;;\n2,25; axe ;ask\n\n",
        "Id\n\n,Id,Stats.Speed,\n,axe,2.25,\n,Id,Stats.Speed,\n",
    ],
)
def test_only_the_cell_that_differs_changes_however_the_sheet_is_saved(items, sheet):
    assert items.take(sheet) == 0, items.printed
    assert items.data.read_text() == FASTER


def test_a_cell_takes_the_type_and_manner_of_its_value(items):
    assert items.take("Id,Code,Stats.Hp,Stats.Speed\naxe,12,255,3\n") == 0
    assert items.data.read_text() == (
        ITEMS.replace('"x"', '"12"').replace("0x10", "0xFF").replace("2.0", "3.0")
    )


def test_only_an_apostrophe_that_marks_text_is_taken_off(items):
    assert items.take("Id,Code\nsword,'008\naxe,'Tis\n") == 0
    assert [item["Code"] for item in items.items()] == ["008", "'Tis"]


def test_rows_are_added_and_removed_only_with_prune(items):
    sheet = "Stats.Speed,Id,Code,Tags[0],Weight\n4,bow,12,c,0.5\n2,axe,x,,\n"
    assert items.take(sheet, "--dry-run") == 0
    assert items.data.read_text() == ITEMS
    assert items.take(sheet) == 0
    bow = {"Id": "bow", "Code": "12", "Stats": {"Speed": 4.0}, "Tags": ["c"], "Weight": 0.5}
    assert repr(items.items()[2:]) == repr([bow])
    assert items.take(sheet, "--prune") == 0
    assert [item["Id"] for item in items.items()] == ["axe", "bow"]
    assert "// heavy" in items.data.read_text()


def test_clearing_and_filling_cells(items):
    sheet = "Id,Code,Stats.Hp,Tags[0],Tags[1],Tags\nsword,,,a,,\naxe,x,16,c,d,[]\n"
    assert items.take(sheet) == 0, items.printed
    sword, axe = items.items()
    assert (sword["Code"], sword["Stats"], sword["Tags"]) == ("", {"Speed": 1.5}, ["a"])
    assert axe["Tags"] == ["c", "d"]


def test_a_map_is_matched_by_key_and_a_varkor_file_keeps_its_style(folder):
    folder.data.write_text("{:Items: {:007: {:Hp: '1'} :7: {:Hp: '2'}}}")
    assert folder.take("(key),Hp\n7,3\n'007,1\n") == 0
    assert folder.data.read_text() == "{:Items: {:007: {:Hp: '1'} :7: {:Hp: '3'}}}"


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Id,Stats.Hp\naxe,5\nsword,lots\n", 'B3: error: "lots" is not a number'),
        ("Id;Stats.Speed\naxe;1,234\n", 'B2: error: "1,234" could be 1.234 or 1234'),
        ("Id,Code\nsword,7\n", 'B2: error: "7" may be what a spreadsheet made of the text "007"'),
        ("Id,Stats.Hp\naxe,1.23457E+18\n", 'B2: error: "1.23457E+18" may have lost digits'),
        ("Id,Stats.Hp\naxe,=A1*2\n", "B2: error: the formula"),
        ("Id,Code\naxe,#REF!\n", "B2: error: the cell shows the error #REF!"),
        ("Id,Code\naxe,a\naxe,b\n", 'A3: error: the id "axe" is in row 2 too'),
        ("Id,Code\n,a\n", "A2: error: the row has no Id"),
        ("Id,Code,Rare\naxe,x\n", "C2: error: the row ends before Rare"),
        ("Id,Stats.Speed\naxe,2,5\n", 'C2: error: "5" is in a column without a name'),
        ("Id,Stats.Hp\nTotal,1216\n", 'A2: error: "Total" looks like a row of totals'),
        ("Id,Stats.Hp\nSee the wiki,\n", 'A2: error: "See the wiki" is alone in its row'),
        ("Id,Stats.Speed\naxe,NaN\n", 'B2: error: "NaN" is not a number'),
        ("Id;Stats.Speed\nsword;1.50\naxe;2,250\n", 'B3: error: "2,250" could be 2.250 or 2250'),
        ("Id;Stats.Speed;Stats.Hp\naxe;2.0;1.300\n", 'C2: error: "1.300" could be 1.300 or 1300'),
        ("Id,Code\nbow,1.23457E+18\n", 'B2: error: "1.23457E+18" may have lost digits'),
        ("Id,Code,New\naxe,x,\n\nID,New,Code\n", "A4: error: this looks like the header"),
        ('Id,"{""\\ud800""}"\naxe,1\n', "B1: error: "),
        ("Id,Code,code\n", 'C1: error: "code" is in B1 too'),
        ("Id,Stats.Sped\n", "did you mean Stats.Speed?"),
        ("Id,Tags[1]\naxe,z\n", "B2: error: Tags[0] is empty"),
        ("Id,Tags\nsword,z\n", "B2: error: Tags has fields in this row"),
        ("Id,Code,Code.A\naxe,x,1\n", "C2: error: Code is not an object"),
        ("Code\nx\n", "no row has the column Id"),
        ('Id,Code\naxe,"open\n', "a quote in row 2"),
        (b"Id,Code\naxe,\xe9\n", "in.csv:2: error: the file is not utf-8"),
        ("Id,Rare\naxe,\x1b[2J\n", '"\\x1b[2J" is not TRUE or FALSE'),
    ],
)
def test_a_failed_import_names_the_cell_and_changes_nothing(items, sheet, message):
    assert items.take(sheet, "--prune") == 1
    assert message in items.printed
    assert items.data.read_text() == ITEMS


def test_options_settle_what_is_ambiguous(items):
    sheet = "Id;Stats.Speed;Code\naxe;1,234;é\n".encode("cp1252")
    assert items.take(sheet, "--decimal", "comma", "--encoding", "cp1252") == 0
    assert (items.items()[1]["Stats"]["Speed"], items.items()[1]["Code"]) == (1.234, "é")


def test_an_id_that_a_spreadsheet_changed_makes_no_new_record(folder):
    text = '{:Items: [{:Id: "007" :A: 1}, {:Id: "1234567890123456789" :A: 1}]}'
    folder.data.write_text(text)
    for changed in ("7", "1.23456789012346E+18", "1234567890123460000", "1234567890123450000"):
        assert folder.take(f"Id,A\n{changed},1\n") == 1
        assert folder.printed.startswith("in.csv:A2: ")
    assert folder.data.read_text() == text


@pytest.mark.parametrize(
    ("old", "cells"),
    [
        ("2024-01-02", ["02/01/2024", "1/2/24", "02.01.2024", "2024/01/02", "2 Jan 2024", "45293"]),
        ("1-2", ["2-Jan", "01/02/26", "01-02", "1月2日", "3-Jan"]),
        ("SEPT2", ["2-Sep", "09/02/26", "Sep-02"]),
        ("12:30", ["12:30:00 PM", "0.520833333"]),
        ("1.5", ["01. Mai", "01.05.2026"]),
        ("50%", ["50.00%", "0.5"]),
        ("$5", ["$5.00", "5"]),
        ("(5)", ["-5"]),
        ("plain", ["4-Mar"]),
    ],
)
def test_text_that_a_spreadsheet_converted_is_no_edit(folder, old, cells):
    text = f'{{:Items: [{{:Id: "a" :A: "{old}"}}, {{:Id: "{old}" :A: "x"}}]}}'
    folder.data.write_text(text)
    for cell in cells:
        assert folder.take(f"Id,A\na,{cell}\n") == 1
        assert folder.printed.startswith(f'in.csv:B2: error: "{cell}" may be what a spreadsheet')
        assert folder.take(f"Id,A\na,{old}\n{cell},x\n", "--prune") == 1
        assert folder.printed.startswith(f'in.csv:A3: error: "{cell}" may be what a spreadsheet')
    assert folder.data.read_text() == text
    assert folder.take(f"Id,A\na,'{cells[0]}\n") == 0
    assert folder.items()[0]["A"] == cells[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [("2024-01-02", "2024-03-05"), ("1-2", "1-3"), ("1-2", "5"), ("50%", "60%"), ("1.5", "1.6")]
    + [("soon", "2024-03-05"), ("12:30", "noon"), ("Mars 1", "Mars 2"), ("1.0", "1.0.1")]
    + [("Enemy1", "Marine 2"), ("$100", "$200"), ("50%", "12.5%"), ("5", "$5")],
)
def test_an_edit_of_such_text_is_still_taken(folder, old, new):
    folder.data.write_text(f'{{:Items: [{{:Id: "a" :A: "{old}"}}]}}')
    assert folder.take(f"Id,A\na,{new}\n") == 0, folder.printed
    assert folder.items()[0]["A"] == new


@pytest.fixture
def project(folder):
    root = '{:Items: {:$items: {:Code: "id(Item)" :Name: "string" :Drops: "ref(Item)"}}}'
    files = {
        ".valkor": '{:Ids: ["Code"] :Schemas: {:*.schema.vlk: null :*.vlk: "item.schema.vlk"}}',
        "item.schema.vlk": f'{{:Schema: 1 :Shared: ["Item"] :Root: {root}}}',
        "data.vlk": '{:Items: [{:Code: "a" :Name: "A" :Drops: "z"}]}',
        "more.vlk": '{:Items: [{:Code: "z" :Name: "Z" :Drops: "a"}]}',
    }
    for name, text in files.items():
        (folder.path / name).write_text(text)
    return folder


def test_the_project_gives_the_id_and_the_schema(project):
    assert project.take("Code,Name,Drops\na,B,z\n") == 0, project.printed
    saved = project.data.read_text()
    assert saved == '{:Items: [{:Code: "a" :Name: "B" :Drops: "z"}]}'
    for sheet, message in [
        ("a,B,zz", 'in.csv:C2: error: {}{Items}[0]{Drops} is "zz", but no Item has that id'),
        ("a,B,z\nz,Z,a", "in.csv:A3: error: "),
        ("b,B,z", 'more.vlk:1:42: error: {}{Items}[0]{Drops} is "a", but no Item has that id'),
    ]:
        assert project.take(f"Code,Name,Drops\n{sheet}\n", "--prune") == 1
        assert project.printed.startswith(message)
        assert project.data.read_text() == saved
    (project.path / "any.schema.vlk").write_text('{:Schema: 1 :Root: "any"}')
    assert project.take("Code,Drops\na,zz\n", "--schema", "any.schema.vlk") == 0


@pytest.mark.parametrize("broken", [".valkor", "item.schema.vlk"])
def test_a_mistake_in_the_project_is_trouble(project, broken):
    before = project.data.read_text()
    (project.path / broken).write_text("{:Wrong: 1}")
    assert project.take("Code,Name\na,B\n") == 2
    assert project.printed.startswith(f"{broken}:1:")
    assert project.data.read_text() == before


def test_a_new_record_is_packed_as_the_project_says(folder):
    (folder.path / ".valkor").write_text("{:Layout: {:Pack: true}}")
    folder.data.write_text("{\n  :Items: []\n}\n")
    assert folder.take("Id,Hp\na,1\n", "--id", "Id") == 0
    assert '{:Id: "a" :Hp: 1}' in folder.data.read_text()


def test_wrong_usage_exits_with_2(items):
    assert items.run("export", "out.txt") == 2
    assert items.run("export", "out.csv", "--id", "[") == 2
    assert items.take(SHEET, "--encoding", "none") == 2


def test_a_schema_reports_by_address(items):
    stats = '{:Hp: "int(0..2000)" :Speed: "float"}'
    root = '{:Items: {:$items: {:Stats: STATS :$other: "any"}}}'.replace("STATS", stats)
    (items.path / "schema.vlk").write_text(f"{{:Schema: 1 :Root: {root}}}")
    assert items.take("Title\nId,Stats.Hp\naxe,9000\nbow,1\n", "--schema", "schema.vlk") == 1
    assert [line.split()[0] for line in items.printed.splitlines()] == ["in.csv:B3:", "in.csv:B4:"]
    assert items.data.read_text() == ITEMS


@pytest.mark.parametrize(
    ("cell", "value", "message"),
    [
        ("D3", 2.25, None),
        ("D3", "=D2*2", "D3: error: the formula has no stored value"),
        ("B3", datetime.date(2024, 1, 2), "B3: error: the spreadsheet has made this a date"),
        ("C2", 1.2345678901234568e18, "C2: error: "),
    ],
)
def test_edits_in_a_workbook(items, cell, value, message):
    items.run("export", "out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    book.active[cell] = value
    book.active[cell].number_format = "yyyy-mm-dd" if cell == "B3" else "General"
    book.create_sheet("Notes", 0)["A1"] = "nothing here"
    book.save("out.xlsx")
    assert items.run("import", "out.xlsx") == (1 if message else 0)
    assert (message or "1 cell changed") in items.printed
    assert items.data.read_text() == (ITEMS if message else FASTER)


def test_a_record_that_reads_like_the_header_is_not_pruned(folder):
    folder.data.write_text('{:Items: [{:Id: "ID" :Text: "Text"}, {:Id: "ok" :Text: "Fine"}]}')
    before = folder.data.read_bytes()
    assert folder.run("export", "out.csv") == 0
    assert folder.run("import", "out.csv", "--prune") == 0, folder.printed
    assert folder.data.read_bytes() == before


def test_an_id_in_another_letter_case_does_not_replace_its_record(items):
    assert items.take(SHEET.replace("axe", "Axe"), "--prune") == 1
    assert 'in.csv:A3: error: there is no record "Axe" (did you mean "axe"?' in items.printed
    assert items.data.read_text() == ITEMS
    assert items.take(SHEET + "Axe,y,1,1,true,,,\n") == 0
    assert [item["Id"] for item in items.items()] == ["sword", "axe", "Axe"]


def test_a_sheet_opened_in_the_wrong_encoding_is_named_as_such(items):
    assert items.take(SHEET.encode("utf-8-sig").decode("latin-1")) == 1
    assert "in.csv:A1: error: a spreadsheet opened this UTF-8 file in another" in items.printed


def test_no_number_is_mistaken_for_thousands(folder):
    text = '{:Items: [{:Id: "a" :A: 1.125 :B: -0.250 :C: 1.5 :D: 0.12345678901234568}]}'
    folder.data.write_text(text)
    assert folder.run("export", "out.csv") == 0
    assert "a,1.1250,-0.2500,1.5," in (folder.path / "out.csv").read_text()
    assert folder.take("Id;A;B;D\na;1125;-250;0,123456789012346\n") == 1
    addresses = [line.split(":")[1] for line in folder.printed.splitlines()]
    assert addresses == ["B2", "C2", "D2"]
    assert folder.data.read_text() == text
    assert folder.take("Id,A,C\na,'1125,1500\n") == 0
    assert (folder.items()[0]["A"], folder.items()[0]["C"]) == (1125, 1500)


def test_exported_points_settle_a_number_of_the_columns_type(items):
    assert items.take("Id;Stats.Speed;Stats.Hp\nsword;1.50;1,300\naxe;2.125;16\n") == 0
    assert items.data.read_text() == ITEMS.replace("1200", "1300").replace("2.0", "2.125")


def test_records_with_missing_or_repeated_ids_go_by_position(folder):
    folder.data.write_text('{:Items: [{:Id: "a" :A: 1}, {:A: 2}, {:Id: "a" :A: 3}]}')
    assert folder.run("export", "out.csv") == 1
    assert "--id '(index)'" in folder.printed
    assert folder.run("export", "out.csv", "--id", "(index)") == 0
    sheet = (folder.path / "out.csv").read_text()
    assert folder.take(sheet.replace(",3", ",4"), "--id", "(index)") == 0
    assert folder.items() == [{"Id": "a", "A": 1}, {"A": 2}, {"Id": "a", "A": 4}]


def test_an_empty_map_takes_its_first_record_and_stays_binary(folder):
    folder.data.write_bytes(valkor.dumps({"Items": {}}, binary=True))
    assert folder.take("(key),Hp\na,1\n") == 0, folder.printed
    assert folder.data.read_bytes() == valkor.dumps({"Items": {"a": {"Hp": 1}}}, binary=True)
