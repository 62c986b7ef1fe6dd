"""What calamine does not tell of a workbook, and what must be known before it reads one.

It gives errors and uncalculated formulas as blanks, knows no hidden or crossed-out rows or ods
merges, and sets memory aside for the whole rectangle that a sheet's cells span.
"""

from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from attrs import Factory, define
from openpyxl.utils.cell import coordinate_to_tuple

Place = tuple[int, int]
"""A row and a column, counted from 0 as calamine does."""


@define
class Markup:
    height: int = 0
    width: int = 0
    uncalculated: bool = False
    hidden: list[range] = Factory(list)
    struck: set[int] = Factory(set)
    """The numbers of the rows in which anything is crossed out."""
    errors: dict[Place, str] = Factory(dict)
    merged: list[tuple[Place, Place]] = Factory(list)
    unseen: tuple[str, ...] = ()


UNSEEN = ("hidden rows", "crossed-out rows", "error cells, which are read as blank")
"""What is lost with a sheet's markup."""


class _Strikes(NamedTuple):
    """Which of an xlsx file's cell styles and shared texts are crossed out, by their indexes."""

    styles: set[str]
    texts: set[str]
    unseen: tuple[str, ...]

    def cross_out(self, cell: Element) -> bool:
        if cell.get("t") == "inlineStr" and _has_strike(cell):
            return True
        if self.texts and cell.get("t") == "s" and cell.findtext("{*}v") in self.texts:
            return True
        return cell.get("s") in self.styles


def zipped_markup(archive: ZipFile) -> dict[str, Markup]:
    """By the name of the sheet. One whose part cannot be found, as in xlsb, is left out."""
    if "content.xml" in archive.namelist():
        return _ods(archive)
    members = {end: member for member in archive.namelist() for end in _endings(member)}
    links = _elements(archive, members.get("workbook.xml.rels"), "Relationship")
    parts = {link["Id"]: members.get(_endings(link["Target"])[0]) for link, _ in links}
    strikes = _strikes(archive, members)
    return {
        sheet["name"]: _xlsx(archive, part, strikes)
        for sheet, _ in _elements(archive, members.get("workbook.xml"), "sheet")
        if (part := parts.get(sheet.get("id", "")))
    }


def _strikes(archive: ZipFile, members: dict[str, str]) -> _Strikes:
    def struck(elements: Iterable[Element]) -> set[str]:
        return {str(index) for index, element in enumerate(elements) if _has_strike(element)}

    fonts: set[str] = set()
    styles: set[str] = set()
    by_rule = False
    for _, group in _elements(archive, members.get("styles.xml"), "fonts", "cellXfs", "dxfs"):
        if group.tag.endswith("}fonts"):
            fonts = struck(group)
        elif group.tag.endswith("}cellXfs"):
            styles = {str(index) for index, xf in enumerate(group) if xf.get("fontId") in fonts}
        else:
            by_rule |= _has_strike(group)
    texts = struck(text for _, text in _elements(archive, members.get("sharedstrings.xml"), "si"))
    return _Strikes(
        styles, texts, ("rows that a conditional format crosses out",) if by_rule else ()
    )


def _has_strike(element: Element) -> bool:
    return any(each.get("val") not in ("0", "false") for each in element.iterfind(".//{*}strike"))


def _endings(member: str) -> tuple[str, str]:
    """Its name with its folder, since a chart's tab is a sheet1.xml too, and its name alone."""
    path = PureWindowsPath(member.lower())  # Some programs zip with backslashes.
    return str(PureWindowsPath(path.parent.name, path.name)), path.name


def _xlsx(archive: ZipFile, member: str, strikes: _Strikes) -> Markup:
    found, number = Markup(unseen=strikes.unseen), 0
    for row, cells in _elements(archive, member, "row"):
        number, column = int(row.get("r", number + 1)), 0
        if row.get("hidden") in ("1", "true"):
            found.hidden.append(range(number, number + 1))
        for cell in cells:
            place = cell.get("r")
            number, column = coordinate_to_tuple(place) if place else (number, column + 1)
            if len(cell):
                found.height, found.width = max(found.height, number), max(found.width, column)
                if strikes.cross_out(cell):
                    found.struck.add(number)
                if cell.get("t") == "e":
                    found.errors[number - 1, column - 1] = cell.findtext("{*}v") or "#N/A"
                elif cell[0].tag.endswith("}f") and cell.get("t") != "str":
                    found.uncalculated |= not cell.findtext("{*}v")
    return found


def _ods(archive: ZipFile) -> dict[str, Markup]:
    sheets: dict[str, Markup] = {}
    found, top = Markup(), 0
    struck_styles = set()
    for row, cells in _elements(archive, "content.xml", "table-row", "table", "style"):
        if cells.tag.endswith("}style"):
            lines = (_attributes(each).get("text-line-through-style", "none") for each in cells)
            if any(line != "none" for line in lines):
                struck_styles.add(row["name"])
            continue
        if cells.tag.endswith("}table"):
            sheets[row["name"]], found, top = found, Markup(), 0
            continue
        below, left = top + int(row.get("number-rows-repeated", 1)), 0
        if row.get("visibility", "visible") != "visible":
            found.hidden.append(range(top + 1, below + 1))
        for element in cells:
            cell = _attributes(element)
            right = left + int(cell.get("number-columns-repeated", 1))
            if "value-type" in cell:
                found.height, found.width = below, max(found.width, right)
                styles = (_attributes(each).get("style-name") for each in element.iter())
                if struck_styles and not struck_styles.isdisjoint(styles):
                    found.struck.add(top + 1)
            found.uncalculated |= (
                "formula" in cell and "value-type" not in cell and not len(element)
            )
            if cell.get("value-type") == "error":
                found.errors[top, left] = "".join(element.itertext())
            if (span := int(cell.get("number-rows-spanned", 1))) > 1:
                found.merged += [((top, x), (top + span - 1, x)) for x in range(left, right)[:200]]
            left = right
        top = below
    return sheets


def _elements(
    zipped: ZipFile, member: str | None, *tags: str
) -> Iterator[tuple[dict[str, str], Element]]:
    if member is None:
        return
    endings = tuple(f"}}{tag}" for tag in tags)
    with zipped.open(member) as file:
        for _, element in iterparse(file):
            if element.tag.endswith(endings):
                yield _attributes(element), element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}
