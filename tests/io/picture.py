"""Reads the PNG files that the eider command writes: 8-bit RGBA, not interlaced."""

import struct
import zlib
from pathlib import Path

Color = tuple[int, int, int]


def predict(kind: int, left: int, up: int, corner: int) -> int:
    if kind == 4:
        return min((left, up, corner), key=lambda value: abs(left + up - corner - value))
    return (0, left, up, (left + up) // 2)[kind]


def read_chunks(data: bytes) -> dict[bytes, bytes]:
    if not data.startswith(b"\x89PNG\r\n\x1a\n"):
        raise ValueError("not a PNG file")
    chunks: dict[bytes, bytes] = {}
    place = 8
    while place < len(data):
        length, name = struct.unpack_from(">I4s", data, place)
        chunks[name] = chunks.get(name, b"") + data[place + 8:place + 8 + length]
        place += length + 12
    return chunks


class Picture:
    def __init__(self, path: Path) -> None:
        chunks = read_chunks(path.read_bytes())
        self.width, self.height, *form = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
        if form != [8, 6, 0, 0, 0]:
            raise ValueError("not plain RGBA")
        data = zlib.decompress(chunks[b"IDAT"])
        self.rows: list[list[Color]] = []
        stride = 4 * self.width + 1
        above = bytearray(stride + 3)
        for start in range(0, len(data), stride):
            row = bytearray(4) + data[start + 1:start + stride]
            for i in range(4, len(row)):
                row[i] = (row[i] + predict(data[start], row[i - 4], above[i], above[i - 4])) % 256
            self.rows.append([(row[i], row[i + 1], row[i + 2]) for i in range(4, len(row), 4)])
            above = row

    def at(self, x: int, y: int) -> Color:
        return self.rows[y][x]

    def pixels(self) -> list[Color]:
        return [color for row in self.rows for color in row]
