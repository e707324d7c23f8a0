"""List numbers that a format leaves to be counted."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def numeral(value: int, style: str) -> str:
    """`style` is the numeral for one, as in HTML: "1", "01", "a", "A", "i" or "I"."""
    if style not in ("a", "A", "i", "I") or not 0 < value < 4000:
        return f"{value:02}" if style == "01" else str(value)
    if style in "aA":
        return chr(ord(style) + (value - 1) % 26) * ((value - 1) // 26 + 1)
    text = ""
    for worth, letters in _ROMAN:
        times, value = divmod(value, worth)
        text += letters * times
    return text.upper() if style == "I" else text
