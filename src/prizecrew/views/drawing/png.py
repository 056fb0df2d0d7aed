"""A drawing as a PNG: its PDF, rendered by PDFium."""

import struct
import zlib

import pypdfium2

from prizecrew.views.drawing.pdf import pdf
from prizecrew.views.drawing.shapes import Drawing

PIXELS_PER_POINT = 150 / 72


def png(drawing: Drawing) -> bytes:
    """The file is put together here, since the usual encoder, Pillow, cannot run in a browser."""
    with pypdfium2.PdfDocument(pdf([drawing])) as document:
        pixels = document[0].render(scale=PIXELS_PER_POINT, rev_byteorder=True).to_numpy()
    height, width, _ = pixels.shape
    chunks = (
        # Eight bits each of red, green and blue, and no filter on any row.
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row[:, :3].tobytes() for row in pixels)),
        b"IEND",
    )
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
