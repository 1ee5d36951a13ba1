import json

from solver.classic import encoding, fitting
from solver.classic.layout import FEATURES
from solver.cli import main


def test_fitting_is_repeatable_and_weighs_only_what_the_game_has(monkeypatch, tmp_path):
    path = tmp_path / "weights.json"
    monkeypatch.setattr(encoding, "weights_path", lambda variant: path)
    monkeypatch.setattr(fitting, "weights_path", lambda variant: path)
    monkeypatch.setattr(encoding, "weights_of", lambda variant: (0,) * len(FEATURES))
    texts = []
    for games in ("30", "30", "0"):
        assert main(["fit", "freecell", "--games", games]) == 0
        texts.append(path.read_text())
    assert texts[0] == texts[1] != texts[2]
    weights = json.loads(texts[0])
    assert tuple(weights) == FEATURES
    assert weights["face_down"] == weights["turns_made"] == 0 < weights["cards_out"]
