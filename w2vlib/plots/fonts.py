"""Finds installed fonts for words in any script."""

import unicodedata
import warnings
from collections.abc import Iterable
from typing import Any

from matplotlib import font_manager, rcParams

PLACEHOLDERS = "Last Resort High-Efficiency"  # a box for every character, in matplotlib 3.11


def printable(word: str, longest: int = 40) -> str:
    """Return `word` on one line, with control characters spelt out and a very long word cut."""
    shown = "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in word)
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"


def text_style(words: Iterable[str]) -> dict[str, Any]:
    """Return `Text` options that draw `words` as they are, with one warning if no font can."""
    default = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    missing = {c for word in words for c in word if not default.get_char_index(ord(c))}
    missing = {c for c in missing if unicodedata.category(c) != "Cf"}  # joiners have no picture
    families = list(rcParams["font.family"])
    # Ask the system, since matplotlib's own list misses fonts installed after its first run.
    for path in sorted(font_manager.findSystemFonts()) if missing else []:
        try:
            font = font_manager.get_font(path)
            found = {c for c in missing if font.get_char_index(ord(c))}
            if found and font.scalable and "lastresort" not in font.family_name.lower():
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                missing -= found
        except (OSError, RuntimeError):  # such as a bitmap emoji font
            continue
        if not missing:
            break
    if missing:
        _warn_once(sorted(missing))
        families += {PLACEHOLDERS} & set(font_manager.get_font_names())
    return {"fontfamily": families, "parse_math": False, "usetex": False}


def _warn_once(missing: list[str]) -> None:
    fonts = ", ".join(sorted({_font_for(character) for character in missing}))
    warnings.warn(
        f"no installed font has {' '.join(missing[:8])}, so some labels show boxes: "
        f"install {fonts} and draw again",
        stacklevel=4,
    )
    # Matplotlib would repeat this for each character at each drawing.
    codes = "|".join(str(ord(character)) for character in missing)
    warnings.filterwarnings("ignore", rf"Glyph ({codes}) |Matplotlib currently does not support")


def _font_for(character: str) -> str:
    script = unicodedata.name(character, "?").split()[0].title()
    if script in ("Cjk", "Hiragana", "Katakana", "Katakana-Hiragana", "Hangul", "Ideographic"):
        return "Noto Sans CJK"
    if unicodedata.category(character)[0] in "LM":
        return f"Noto Sans {script}"
    return "Noto Emoji" if ord(character) >= 0x1F000 else "Noto Sans Symbols"
