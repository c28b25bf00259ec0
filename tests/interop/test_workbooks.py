"""Checks the workbooks that jev reads and writes against libraries that were written elsewhere."""

import datetime
import json
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from test_interop import JEV, mock

DAY = datetime.date(2026, 1, 5)
ROWS = [["Open tickets"], [], ["code", "amount", "day", "text"], ["007", 12.5, DAY, "Payée deux fois"]]


def save_xlsx(path: Path) -> None:
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(path)


def save_xls(path: Path) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("Tickets")
    for row, values in enumerate(ROWS):
        for column, value in enumerate(values):
            sheet.write(row, column, value, xlwt.easyxf(num_format_str="dd/mm/yy" if value == DAY else "General"))
    book.save(str(path))


def ods_cell(value: object) -> TableCell:
    if value == DAY:
        return TableCell(valuetype="date", datevalue=DAY.isoformat())
    if isinstance(value, float):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def save_ods(path: Path) -> None:
    table = Table(name="Tickets")
    for values in ROWS:
        row = TableRow()
        for value in values:
            row.addElement(ods_cell(value))
        row.addElement(TableCell(numbercolumnsrepeated=16_000))
        table.addElement(row)
    # LibreOffice fills a sheet to its last row with one repeated empty row.
    padding = TableRow(numberrowsrepeated=1_048_000)
    padding.addElement(TableCell(numbercolumnsrepeated=16_384))
    table.addElement(padding)
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(table)
    book.save(str(path))


class Workbooks(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = self.enterContext(mock())
        (self.folder / "q.yaml").write_text("type: noul\ninstructions: Is this urgent?\nstate: { $bind: text }\n")

    def batch(self, *arguments: str) -> str:
        command = [JEV, "batch", "q.yaml", *arguments]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode()

    def test_every_kind_of_workbook_gives_the_same_record(self) -> None:
        savers: dict[str, Callable[[Path], None]] = {"in.xlsx": save_xlsx, "in.xls": save_xls, "in.ods": save_ods}
        for name, save in savers.items():
            with self.subTest(name):
                save(self.folder / name)
                result = json.loads(self.batch(name))
                expected = {"code": "007", "amount": 12.5, "day": "2026-01-05", "text": "Payée deux fois"}
                self.assertEqual((result["line"], result["input"]), (4, expected))

    def test_a_formula_with_no_saved_result_gets_a_note(self) -> None:
        book = openpyxl.Workbook()
        book.active.append(["text", "more"])
        book.active.append(["Help!", "=A2"])
        book.save(self.folder / "in.xlsx")
        command = [JEV, "batch", "q.yaml", "in.xlsx"]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, check=True)
        self.assertIn(b"no saved result", done.stderr)

    def test_openpyxl_reads_what_jev_writes(self) -> None:
        (self.folder / "in.csv").write_text("id,code,price,text\n1,007,12.50,=1+1\n2,,,- refund <me> & you\n")
        self.batch("in.csv", "--output", "out.xlsx")
        sheet = openpyxl.load_workbook(self.folder / "out.xlsx").active
        header, first, second = sheet.values
        self.assertEqual(header, ("id", "code", "price", "text", "noul", "verdict", "error"))
        self.assertEqual((first[:4], second[3]), ((1, "007", 12.5, "=1+1"), "- refund <me> & you"))
        self.assertEqual([cell.data_type for cell in sheet[2][:5]], ["n", "s", "n", "s", "n"])
        self.assertEqual((sheet.freeze_panes, sheet.auto_filter.ref), ("A2", "A1:G3"))
