#!/usr/bin/env python3
"""Records assets/demo.gif from the real binary in a pty.

    cargo build --release && pip install pillow pyte && python3 assets/record_demo.py

Needs Unix and the DejaVu Sans Mono font.
"""
import fcntl
import os
import pty
import select
import struct
import subprocess
import tempfile
import termios
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, LINES = 80, 24
CELL_WIDTH, CELL_HEIGHT = 10, 20
GAME = "441543771571515516646"
LEFT, RIGHT, BACK_TAB = "\x1b[D", "\x1b[C", "\x1b[Z"

# Terminals draw block characters as exact rectangles, here in eighths of a cell.
BLOCKS = {chr(0x2580 + n): (0, 8 - n, 8, 8) for n in range(1, 9)}
BLOCKS |= {chr(0x2590 - n): (0, 0, n, 8) for n in range(1, 8)}
BLOCKS |= {"▀": (0, 0, 8, 4), "▐": (4, 0, 8, 8), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8),
           "▘": (0, 0, 4, 4), "▝": (4, 0, 8, 4)}


@cache
def font(bold):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 16)


def colour(name, default):
    return default if name == "default" else "#" + name


def picture(screen):
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for line in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[line][column]
            ink, paper = colour(cell.fg, "#d0d0d0"), colour(cell.bg, "#000000")
            if cell.reverse:
                ink, paper = paper, ink

            def fill(left, top, right, bottom, shade):
                x = [round((column + n / 8) * CELL_WIDTH) for n in (left, right)]
                y = [round((line + n / 8) * CELL_HEIGHT) for n in (top, bottom)]
                draw.rectangle((x[0], y[0], x[1] - 1, y[1] - 1), shade)

            fill(0, 0, 8, 8, paper)
            if cell.data in BLOCKS:
                fill(*BLOCKS[cell.data], ink)
            else:
                draw.text((column * CELL_WIDTH, line * CELL_HEIGHT), cell.data, ink, font(cell.bold))
    return image


def script():
    """Each key, how long its picture stays in ms, and a text to wait for."""
    yield "\t", 1500, "Gallery"
    yield "n", 700, ""
    yield "n", 1200, ""
    yield "1", 300, ""
    yield "2", 1500, "flies"
    yield BACK_TAB, 600, "to move"
    aim = 4
    for column in map(int, GAME):
        while aim != column:
            yield (RIGHT if column > aim else LEFT), 130, ""
            aim += 1 if column > aim else -1
        yield "\r", 330, ""
    yield "", 2600, "wins"
    yield "w", 5000, "Enter next"
    yield "\r", 3000, "Step 2"
    yield "s", 3000, "Step 3"
    yield "\r", 4000, "Step 4"
    yield "\r", 4000, "Next time"


def record(home):
    terminal, inner = pty.openpty()
    fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("HHHH", LINES, COLUMNS, 0, 0))
    game = subprocess.Popen(
        [ROOT / "target/release/connect4", "--red", "Ann", "--yellow", "Ben"],
        stdin=inner, stdout=inner, stderr=inner, start_new_session=True,
        env={"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"})
    screen = pyte.Screen(COLUMNS, LINES)
    stream = pyte.ByteStream(screen)
    frames = []
    for key, stay, text in [("", 900, "to move"), *script()]:
        os.write(terminal, key.encode())
        # The story's discs pause between their moves.
        quiet = 1.5 if text.startswith("Step") else 0.1
        while select.select([terminal], [], [], quiet if text in "".join(screen.display) else 20)[0]:
            while select.select([terminal], [], [], 0.005)[0]:
                stream.feed(os.read(terminal, 65536))
            frames.append([picture(screen), 40])
        assert text in "".join(screen.display), f"the game never showed {text!r}"
        frames[-1][1] += stay
    game.terminate()
    game.wait()
    return frames


def main():
    with tempfile.TemporaryDirectory() as home:
        frames = record(home)
    # One palette for all frames lets each store only what changed.
    width, height = frames[0][0].size
    samples = frames[::8] + frames[-1:]
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, (image, _) in enumerate(samples):
        sheet.paste(image, (0, height * index))
    palette = sheet.quantize(128, Image.Quantize.MAXCOVERAGE)
    images = [image.quantize(palette=palette, dither=Image.Dither.NONE) for image, _ in frames]
    images[0].save(ROOT / "assets/demo.gif", save_all=True, append_images=images[1:],
                   duration=[stay for _, stay in frames], loop=0)


if __name__ == "__main__":
    main()
