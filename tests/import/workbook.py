"""Usage: workbook.py FILE [date]. Writes a workbook as a spreadsheet would save it."""

import sys
import zipfile

STRINGS = ["Test", "Keyword", "Target", "Value", "greets", "Type", "Name", "Click", "Greet"]
STYLE = 1 if "date" in sys.argv else 0
ROWS = [
    '<c r="A1" t="inlineStr"><is><t>Our tests</t></is></c>',
    "",
    "".join(f'<c t="s"><v>{index}</v></c>' for index in range(4)),
    "".join(f'<c t="s"><v>{index}</v></c>' for index in (4, 5, 6))
    + f'<c r="D4" s="{STYLE}"><v>0.30000000000000004</v></c>',
    '<c r="B5" t="s"><v>7</v></c><c r="C5" t="s"><v>8</v></c>',
    '<c r="B6" t="inlineStr"><is><r><t>Verify </t></r><r><t>Text</t></r></is></c>'
    + '<c r="D6" t="str"><v>Hello, 0.3</v></c>',
]
SHEET = "".join(f"<row>{row}</row>" for row in ROWS)
PARTS = {
    "workbook.xml": '<workbook><sheets><sheet name="Steps" r:id="a"/></sheets></workbook>',
    "_rels/workbook.xml.rels": '<all><Relationship Id="a" Target="s.xml"/></all>',
    "styles.xml": '<all><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></all>',
    "sharedStrings.xml": f"<sst>{''.join(f'<si><t>{text}</t></si>' for text in STRINGS)}</sst>",
    "s.xml": f"<worksheet><sheetData>{SHEET}</sheetData></worksheet>",
}

with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as book:
    for name, text in PARTS.items():
        book.writestr(f"xl/{name}", text)
