"""Workbooks, written by the libraries that other programs use."""

import io

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(repeated=1, **sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := Table(name=name))
        for row in rows:
            sheet.addElement(line := TableRow(numberrowsrepeated=repeated))
            for value in row:
                line.addElement(_ods_cell(value))
    book.write(data := io.BytesIO())
    return data.getvalue()


def _ods_cell(value):
    if value is None:
        return TableCell()
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell
