"""A card is two characters, rank then suit: "AS", "TH", "KD"."""

Card = str
Pile = tuple[Card, ...]  # The last card is the top one.

RANKS = "A23456789TJQK"
SUITS = "CSHD"
ACE, KING = 1, 13
PACK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK_NAMES = (
    "Ace", "Two", "Three", "Four", "Five", "Six", "Seven",
    "Eight", "Nine", "Ten", "Jack", "Queen", "King",
)  # fmt: skip
SUIT_NAMES = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}

_RANK_OF = {card: RANKS.index(card[0]) + 1 for card in PACK}
_CARDS_UP_TO = {card: PACK[end - _RANK_OF[card] : end] for end, card in enumerate(PACK, 1)}


def rank(card: Card) -> int:
    """1 for an Ace, up to 13 for a King."""
    return _RANK_OF[card]


def suit(card: Card) -> str:
    return card[1]


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def cards_up_to(top: Card | None) -> Pile:
    """A foundation's cards, given its top one.

    >>> cards_up_to("3H")
    ('AH', '2H', '3H')
    """
    return _CARDS_UP_TO[top] if top else ()


def card_name(card: Card) -> str:
    """
    >>> card_name("TH")
    'Ten of hearts'
    """
    return f"{RANK_NAMES[rank(card) - 1]} of {SUIT_NAMES[suit(card)]}"


def count_of_cards(count: int) -> str:
    """
    >>> count_of_cards(1), count_of_cards(2), count_of_cards(12)
    ('one card', 'two cards', '12 cards')
    """
    if count == 1:
        return "one card"
    return f"{RANK_NAMES[count - 1].lower() if 1 < count <= 10 else count} cards"
