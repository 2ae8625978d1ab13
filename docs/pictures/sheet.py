"""Tiles pictures into a contact sheet: sheet.py OUT COLUMNS HEIGHT FILE...

Each picture is cropped to HEIGHT pixels, unless HEIGHT is 0.
"""
import sys

from PIL import Image

GAP = 4


def main(out: str, columns: str, height: str, *paths: str) -> None:
    pictures = [Image.open(path).convert("RGB") for path in paths]
    per_row, width = int(columns), pictures[0].width
    heights = [int(height) or first.height for first in pictures[::per_row]]
    sheet = Image.new("RGB", (per_row * (width + GAP) - GAP, sum(heights) + GAP * (len(heights) - 1)))
    for i, picture in enumerate(pictures):
        row, column = divmod(i, per_row)
        sheet.paste(picture.crop((0, 0, width, heights[row])), (column * (width + GAP), sum(heights[:row]) + GAP * row))
    sheet.save(out, quality=88, subsampling=0)


main(*sys.argv[1:])
