"""What a player may be called."""

import unicodedata

from django.core.exceptions import ValidationError

MAX_LENGTH = 40

_SIGNS = "._-+"
_RESERVED = {"guest", "hiddenplayer"}
_LOOKALIKE_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC"}
# Unicode classes these as letters or accents, but they print nothing.
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, in any alphabet."""
    return tidy(tidy(name).casefold())


def validate_name(name: str) -> None:
    if len(name) > MAX_LENGTH:
        raise ValidationError(f"A name has at most {MAX_LENGTH} characters.")
    if "@" in name:
        raise ValidationError("Other players see your name, so it cannot hold “@” or be an email.")
    for char in name:
        if not _is_allowed(char):
            raise ValidationError(
                f"A name cannot hold {_describe(char)}. Use letters, digits and . _ - +"
            )
    letters = "".join(filter(str.isalnum, name_key(name)))
    if not letters:
        raise ValidationError("A name needs a letter or a digit.")
    if letters in _RESERVED:
        raise ValidationError("The site uses that name itself. Please choose another.")
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in letters}
    if len(scripts & _LOOKALIKE_SCRIPTS) > 1:
        raise ValidationError("A name cannot mix the Latin, Greek and Cyrillic alphabets.")


def _is_allowed(char: str) -> bool:
    if any(word in unicodedata.name(char, "") for word in _INVISIBLE):
        return False
    return char.isalnum() or char in _SIGNS or unicodedata.category(char) in ("Mn", "Mc")


def _describe(char: str) -> str:
    if char == " ":
        return "a space"
    visible = unicodedata.category(char)[0] in "PS"
    return f"“{char}”" if visible else f"the character U+{ord(char):04X}"
