"""`jev label` on workbooks that other programs saved, and at a real terminal."""

import csv
import datetime
import json
import os
import signal
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

import openpyxl
import pexpect
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table
from test_interop import JEV, mock

EXAMPLE = Path(__file__).parents[2] / "examples/tickets.csv"
TOPICS = "bill charg pay paid refund invoice, log sign password account, deliver parcel package order, error crash"
COLUMNS = ["--text", "Subject,Description", "--label", "Category", "--judge", "never"]
UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"


def tickets():
    with EXAMPLE.open(encoding="utf-8", newline="") as file:
        return [[cell or None for cell in row] for row in csv.reader(file)]


def formatted_workbook():
    """A title, then a table in rows 3 to 115 with a total row below it."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Tickets & more"
    sheet.append(["Tickets of May"])
    sheet.append([])
    header, *rows = tickets()
    sheet.append([*header, "Account", "Day", "Length"])
    for line, row in enumerate(rows, 4):
        sheet.append([*row, line, datetime.date(2026, 5, 1), f"=LEN(C{line})"])
    sheet.append(["Total", "All of them"])
    sheet.add_table(Table(displayName="Tickets", ref="A3:G116", totalsRowCount=1))
    sheet["G3"].font = Font(bold=True)
    sheet["A4"].hyperlink = "https://example.com/1"
    sheet["B5"].comment = Comment("Urgent", "Support")
    sheet.column_dimensions["E"].hidden = True
    sheet.row_dimensions[6].hidden = True
    other = book.create_sheet("Chart")
    chart = BarChart()
    chart.add_data(Reference(sheet, min_col=5, min_row=4, max_row=9))
    other.add_chart(chart)
    return book


class Labelling(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        home = str(self.folder / "home")
        self.environment = {"PATH": os.environ["PATH"], "HOME": home, "JEV_HOME": home, "JEV_TEST_TOPICS": TOPICS}

    def jev(self, *arguments):
        done = subprocess.run(
            [JEV, *arguments], cwd=self.folder, env=self.environment, capture_output=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout or "null")

    def resave(self, name):
        command = ["soffice", "--headless", "--convert-to", "xlsx", "--outdir", "saved", name]
        subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, check=True)
        (self.folder / "saved" / name).replace(self.folder / name)

    def assert_is_a_copy(self, name):
        sheet = openpyxl.load_workbook(self.folder / name)["Tickets & more"]
        self.assertEqual((sheet["A1"].value, sheet["G4"].value), ("Tickets of May", "=LEN(C4)"))
        self.assertEqual((sheet["A4"].hyperlink.target, sheet["B5"].comment.text), ("https://example.com/1", "Urgent"))
        self.assertTrue(sheet.column_dimensions["E"].hidden and sheet.row_dimensions[6].hidden and sheet["F4"].is_date)
        self.assertTrue(sheet["H3"].font.bold and sheet["H6"].value and not sheet["H116"].value)
        return sheet

    def test_a_workbook_comes_back_whole_and_survives_a_round_trip(self):
        formatted_workbook().save(self.folder / "in.xlsx")
        self.assertEqual(self.jev("label", "in.xlsx", *COLUMNS, "-o", "done.xlsx")["rows"], 112)
        with zipfile.ZipFile(self.folder / "in.xlsx") as before, zipfile.ZipFile(self.folder / "done.xlsx") as after:
            changed = {Path(name).name for name in before.namelist() if before.read(name) != after.read(name)}
        lists = {"workbook.xml", "workbook.xml.rels", "[Content_Types].xml"}
        self.assertEqual(changed, {"sheet1.xml", "styles.xml", "table1.xml", *lists})

        for _ in range(2):
            sheet = self.assert_is_a_copy("done.xlsx")
            self.assertEqual(sheet.parent.sheetnames, ["Tickets & more", "Chart", "Category counts"])
            self.assertEqual(sum(row[4] for row in list(sheet.parent["Category counts"].values)[1:]), 112)
            self.assertEqual(sheet.tables["Tickets"].ref, "A3:K116")
            (dropdown,) = sheet.data_validations.dataValidation
            self.assertEqual(dropdown.formula1, "'Category counts'!$A$2:$A$5")
            self.assertTrue(len(sheet.conditional_formatting) == 2 and sheet.column_dimensions["K"].hidden)
            self.resave("done.xlsx")
            self.assertEqual(self.jev("label", "done.xlsx", *COLUMNS, "-o", "done.xlsx")["edits"], [])
        self.assertEqual(list(self.folder.glob("*.edited*")), [])

    def test_group_and_batch_copy_what_libreoffice_saved(self):
        formatted_workbook().save(self.folder / "in.xlsx")
        self.resave("in.xlsx")
        self.jev("group", "in.xlsx", "--text", "Description", "-o", "grouped.xlsx")
        self.assertEqual(self.assert_is_a_copy("grouped.xlsx")["H3"].value, "group")
        (self.folder / "q.yaml").write_text("type: noul\ninstructions: Urgent?\nstate: { $bind: Description }\n")
        self.environment = self.enterContext(mock())
        self.jev("batch", "q.yaml", "in.xlsx", "-o", "judged.xlsx")
        self.assertEqual(self.assert_is_a_copy("judged.xlsx")["H3"].value, "noul")

    def test_a_merged_label_counts_for_each_row(self):
        book = openpyxl.Workbook()
        for row in tickets():
            book.active.append(row[:3])
        book.active["D1"], book.active["D2"], book.active["D12"] = "Category", "Old", "New"
        book.active.merge_cells("D2:D11")
        book.active.merge_cells("D12:D16")
        book.save(self.folder / "in.xlsx")
        self.assertEqual(self.jev("label", "in.xlsx", *COLUMNS)["given"], 15)
        convert = ["soffice", f"-env:UserInstallation={self.folder.as_uri()}/office", "--convert-to", "ods", "in.xlsx"]
        subprocess.run(convert, cwd=self.folder, check=True, capture_output=True)
        self.assertEqual(self.jev("label", "in.ods", *COLUMNS)["given"], 15)

    def converse(self, *keys):
        arguments = ["label", "in.csv", *COLUMNS, "--interactive", "-o", "done.csv"]
        person = pexpect.spawn(str(JEV), arguments, cwd=self.folder, env=self.environment, encoding="utf-8")
        self.addCleanup(person.close)
        for prompt, typed in keys:
            person.expect_exact(prompt)
            person.send(typed)
        return person

    def given(self):
        with (self.folder / "done.csv").open(encoding="utf-8", newline="") as file:
            return sorted(row["Category"] for row in csv.DictReader(file) if row["Category"])

    def test_labels_are_asked_for_saved_at_once_and_taken_up_again(self):
        with (self.folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(row[:3] for row in tickets())
        first = self.converse(("1>", "Billing\r"), ("2>", "\r"), ("3>", "Oops\r"), ("4>", LEFT), ("3>", "Login\r"))
        first.expect_exact("4>")
        first.terminate(force=True)

        second = self.converse(("4>", RIGHT), ("(skipped)", "lo\r"), ("5>", ESCAPE))
        second.expect(pexpect.EOF)
        self.assertEqual(self.given(), ["Billing", "Billing", "Login", "Login"])
        self.converse(("5>", "Log \r"), ("6>", ESCAPE)).expect(pexpect.EOF)
        self.assertEqual(self.given(), ["Billing", "Billing", "Log", "Login", "Login"])
        self.assertEqual(list(self.folder.glob("*.answers")), [])

    def test_the_prompt_lists_warns_shows_a_long_text_and_gives_the_terminal_back(self):
        with (self.folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
            header, *rows = (row[:3] for row in tickets())
            text = header.index("Description")
            for row in rows:
                row[text] += " and so on" * 100 + " THE-END"
            csv.writer(file).writerows([header, *rows])
        keys = [("more labels should do", ""), ("1>", DOWN), ("THE-END", "Billing\r"), ("2>", "Biling \r")]
        keys += [("much like `Billing`", "\r"), ("3>", UP), ("Categories: Billing, Biling", "")]
        person = self.converse(*keys)
        self.assertTrue(person.waitnoecho(timeout=10))
        person.kill(signal.SIGTERM)
        person.expect(pexpect.EOF)
        self.assertTrue(person.getecho())
