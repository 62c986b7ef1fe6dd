"""Files to keep. A browser saves them, and so never shows or prints them under a secret link."""

from urllib.parse import quote

from starlette.responses import Response

from cli.files import safe_names

_MEDIA_TYPES = {
    "html": "text/html",
    "md": "text/markdown",
    "jsonl": "application/jsonl",
    "pdf": "application/pdf",
}


def download(content: bytes, title: str, extension: str, suffix: str = "") -> Response:
    name = quote(f"{safe_names([title])[0]}{suffix}.{extension}", safe="")
    saved = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, media_type=_MEDIA_TYPES[extension], headers=saved)
