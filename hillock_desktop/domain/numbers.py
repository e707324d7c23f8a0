"""Numbers as people write them: 13, 13th, thirteen, thirteenth, XIII."""

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_IRREGULAR |= {"twelve": "twelfth"}
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")

_CARDINALS = dict(enumerate(f"{_UNITS} {_TEENS}".split(), 1)) | {10 * n: w for n, w in enumerate(_TENS.split(), 2)}


def _ordinal(cardinal: str) -> str:
    return _IRREGULAR.get(cardinal) or (cardinal[:-1] + "ieth" if cardinal.endswith("y") else cardinal + "th")


def _spellings(number: int) -> tuple[str, ...]:
    suffix = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    words = [_CARDINALS[number], _ordinal(_CARDINALS[number])] if number in _CARDINALS else []
    roman = _ROMAN_TENS[number // 10] + _ROMAN_UNITS[number % 10]
    return str(number), f"{number}{suffix}", *words, *([roman] if len(roman) > 1 else [])  # a lone "I" is a pronoun


SPELLINGS = {str(number): _spellings(number) for number in range(1, 100)}
_DIGITS = {spelling: digits for digits, spellings in SPELLINGS.items() for spelling in spellings}
NUMBER_WORDS = frozenset([*_CARDINALS.values(), "zero", "dozen", "hundred", "thousand", "million", "billion", "half"])


def in_digits(word: str) -> str | None:
    """For a word that spells a number under 100. A Roman numeral has to be in capitals."""
    return _DIGITS.get(word) or _DIGITS.get(word.lower())
