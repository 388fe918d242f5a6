"""Round trips through a real spreadsheet program."""

import subprocess

import openpyxl
import pytest

# Comma, double quote, UTF-8, from line 1; and on opening, detect dates and run formulas.
CSV_IN = "CSV:44,34,76,1,,{language},false,true,false,false,false,0,true"
ENGLISH, GERMAN = 1033, 1031
CSV_OUT = "csv:Text - txt - csv (StarCalc):44,34,76"


@pytest.fixture(scope="module")
def resave(tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile").as_uri()

    def convert(name, to, language=ENGLISH):
        command = ["soffice", f"-env:UserInstallation={profile}", "--headless"]
        command += (
            [f"--infilter={CSV_IN.format(language=language)}"] if name.endswith(".csv") else []
        )
        command += ["--convert-to", CSV_OUT if to == "csv" else to, "--outdir", "saved", name]
        subprocess.run(command, check=True, capture_output=True, timeout=120)
        return f"saved/out.{to}"

    return convert


@pytest.mark.parametrize("to", ["csv", "xlsx"])
@pytest.mark.parametrize("sheet", ["out.csv", "out.xlsx"])
def test_opening_and_saving_changes_no_byte(awkward, resave, sheet, to):
    before = awkward.data.read_bytes()
    assert awkward.run("export", sheet) == 0
    assert awkward.run("import", resave(sheet, to), "--prune") == 0, awkward.printed
    assert awkward.data.read_text() == before.decode()


def test_a_formula_is_imported_as_its_value(folder, resave):
    folder.data.write_text('{:Items: [{:Id: "a" :Hp: 100 :Max: 1 :Note: "x"}]}')
    folder.run("export", "out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    book.active["C2"], book.active["D2"] = "=B2*1.1", '=""'
    book.active["D2"].number_format = "General"
    book.save("out.xlsx")
    assert folder.run("import", resave("out.xlsx", "xlsx")) == 0, folder.printed
    assert folder.data.read_text() == '{:Items: [{:Id: "a" :Hp: 100 :Max: 110 :Note: ""}]}'


@pytest.mark.parametrize("to", ["csv", "xlsx"])
def test_a_point_is_not_taken_to_group_thousands(folder, resave, to):
    text = '{:Items: [{:Id: "a" :A: 1.125 :B: -0.250 :C: 1234.567 :D: 1.10 :E: 1.125e2}]}'
    folder.data.write_text(text)
    assert folder.run("export", "out.csv") == 0
    assert folder.run("import", resave("out.csv", to, GERMAN)) == 0, folder.printed
    assert folder.data.read_text() == text
