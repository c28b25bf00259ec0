"""Mail that Python's library wrote, and documents that real converters read."""

import mailbox
import os
import sqlite3
import subprocess
import tempfile
import unittest
from email.message import EmailMessage
from pathlib import Path

import openpyxl
from test_interop import JEV, ROOT, mock

CONVERTER = """#!/bin/sh
case $1 in
  *.pdf) exec pdftotext "$1" - ;;
  *) exec pandoc --to plain "$1" ;;
esac
"""


def message(subject, body, **options):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "a@example.com", "help@example.com", subject
    mail.set_content(body, **options)
    return mail


class Documents(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**self.enterContext(mock()), "PATH": os.environ["PATH"]}

    def jev(self, *arguments, stdin=""):
        options = {"cwd": self.folder, "env": self.environment, "capture_output": True, "text": True}
        output = subprocess.run([JEV, *arguments], input=stdin, check=False, **options)
        self.assertEqual(output.returncode, 0, output.stderr)
        return output

    def test_a_mailbox_and_letters_become_one_workbook(self):
        inbox = mailbox.mbox(self.folder / "inbox.mbox")
        inbox.add(message("Café", "From now on I pay £5.", cte="base64"))
        inbox.add(message("Refund", "<p>Refund <b>me</b></p>", subtype="html"))
        inbox.add(message("Long", "Very long. " * 4000))
        inbox.close()
        maildir = mailbox.Maildir(self.folder / "box")
        maildir.add(message("Late", "Où est mon colis?", charset="iso-8859-1", cte="quoted-printable"))
        letters = self.folder / "letters"
        letters.mkdir()
        subprocess.run(["pandoc", "-o", letters / "a.docx"], input=b"The roof leaks.", check=True)
        (self.folder / "b.csv").write_text("The boiler broke.\n")
        profile = f"-env:UserInstallation=file://{self.folder}/office"
        convert = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", letters, self.folder / "b.csv"]
        subprocess.run(convert, check=True, capture_output=True)
        (self.folder / "to-text").write_text(CONVERTER)
        (self.folder / "to-text").chmod(0o755)

        question = ROOT / "questions/ticket_triage.yaml"
        self.jev("batch", question, "inbox.mbox", "box", "letters/", "--pre", "./to-text", "-o", "triaged.xlsx")
        header, *rows = openpyxl.load_workbook(self.folder / "triaged.xlsx").active.values
        rows = [dict(zip(header, row, strict=True)) for row in rows]
        self.assertEqual([row["subject"] for row in rows], ["Café", "Refund", "Long", "Late", None, None])
        self.assertEqual(
            [rows[n]["body"] for n in (0, 1, 3)], ["From now on I pay £5.", "Refund me", "Où est mon colis?"]
        )
        self.assertIn("The roof leaks.", rows[4]["text"])
        self.assertIn("The boiler broke.", rows[5]["text"])
        self.assertTrue(all(row["team"] for row in rows))

    def test_a_database_is_piped_in(self):
        with sqlite3.connect(self.folder / "shop.db") as database:
            database.executescript("CREATE TABLE tickets (body); INSERT INTO tickets VALUES ('Refund me')")
        rows = subprocess.check_output(
            ["sqlite3", "-json", self.folder / "shop.db", "SELECT body AS message FROM tickets"]
        )
        output = self.jev("batch", ROOT / "questions/ticket_triage.yaml", "--input-format", "json", stdin=rows.decode())
        self.assertIn('"input":{"message":"Refund me"}', output.stdout)
