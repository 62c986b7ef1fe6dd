"""What calamine does not tell of an xlsx or ods file, and what must be known before it reads one.

It gives errors and uncalculated formulas as blanks, knows no hidden rows or ods merges, and sets
memory aside for the whole rectangle that a sheet's cells span.
"""

from collections.abc import Iterator
from pathlib import PurePosixPath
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
    errors: dict[Place, str] = Factory(dict)
    merged: list[tuple[Place, Place]] = Factory(list)


def markup_of(archive: ZipFile) -> dict[str, Markup]:
    """By the name of the sheet."""
    if "content.xml" in archive.namelist():
        return _ods(archive)
    members = {PurePosixPath(m).name.lower(): m for m in archive.namelist() if m.startswith("xl/")}
    links = _elements(archive, members["workbook.xml.rels"], "Relationship")
    parts = {link["Id"]: PurePosixPath(link["Target"]).name.lower() for link, _ in links}
    sheets = _elements(archive, members["workbook.xml"], "sheet")
    return {sheet["name"]: _xlsx(archive, members[parts[sheet["id"]]]) for sheet, _ in sheets}


def _xlsx(archive: ZipFile, member: str) -> Markup:
    found, number = Markup(), 0
    for row, cells in _elements(archive, member, "row"):
        number, column = int(row.get("r", number + 1)), 0
        if row.get("hidden") in ("1", "true"):
            found.hidden.append(range(number, number + 1))
        for cell in cells:
            place = cell.get("r")
            number, column = coordinate_to_tuple(place) if place else (number, column + 1)
            if len(cell):
                found.height, found.width = max(found.height, number), max(found.width, column)
                if cell.get("t") == "e":
                    found.errors[number - 1, column - 1] = cell.findtext("{*}v") or "#N/A"
                elif cell[0].tag.endswith("}f") and cell.get("t") != "str":
                    found.uncalculated |= not cell.findtext("{*}v")
    return found


def _ods(archive: ZipFile) -> dict[str, Markup]:
    sheets: dict[str, Markup] = {}
    found, top = Markup(), 0
    for row, cells in _elements(archive, "content.xml", "table-row", "table"):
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


def _elements(zipped: ZipFile, member: str, *tags: str) -> Iterator[tuple[dict[str, str], Element]]:
    endings = tuple(f"}}{tag}" for tag in tags)
    with zipped.open(member) as file:
        for _, element in iterparse(file):
            if element.tag.endswith(endings):
                yield _attributes(element), element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}
