"""Lays pictures side by side, cut to a height unless that is 0: sheet.py OUT COLUMNS HEIGHT FILE..."""
import sys

from PIL import Image

GAP = 4


def main(out: str, columns: str, height: str, *paths: str) -> None:
    pictures = [Image.open(path).convert("RGB") for path in paths]
    across, width, tall = int(columns), pictures[0].width, int(height) or pictures[0].height
    sheet = Image.new("RGB", (across * (width + GAP) - GAP, -(-len(paths) // across) * (tall + GAP) - GAP))
    for i, picture in enumerate(pictures):
        sheet.paste(picture.crop((0, 0, width, tall)), (i % across * (width + GAP), i // across * (tall + GAP)))
    sheet.save(out, quality=88, subsampling=0)


main(*sys.argv[1:])
