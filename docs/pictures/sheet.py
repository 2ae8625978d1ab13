"""Lays pictures side by side, in 256 colours to keep the file small: sheet.py OUT COLUMNS FILE..."""
import sys

from PIL import Image


def main(out: str, columns: str, *paths: str) -> None:
    pictures = [Image.open(path).convert("RGB") for path in paths]
    across, (width, height) = int(columns), pictures[0].size
    gap = 4
    sheet = Image.new("RGB", (across * (width + gap) - gap, -(-len(paths) // across) * (height + gap) - gap))
    for i, picture in enumerate(pictures):
        sheet.paste(picture, (i % across * (width + gap), i // across * (height + gap)))
    sheet.quantize(256, dither=Image.Dither.NONE).save(out, optimize=True)


main(*sys.argv[1:])
