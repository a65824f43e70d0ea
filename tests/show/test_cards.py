from pathlib import Path

import pytest
from PIL import Image

import doigt
from doigt.files.deck import read_deck
from doigt.game import Card, Kind
from doigt.show.canvas import ASSETS


@pytest.mark.parametrize("kind", Kind)
def test_every_card_has_its_pictures(kind):
    assert Image.open(ASSETS / f"{kind}.png").size == (16, 16)
    assert (Path(doigt.__file__).parent / f"web/static/cards/{kind}.svg").is_file()


@pytest.mark.parametrize("kind", Kind)
def test_a_deck_may_call_a_card_by_any_of_its_names(kind, tmp_path):
    names = [kind.value, *kind.about.aliases] * 4
    (tmp_path / "deck.toml").write_text(f"deck = {[f'{name} 1' for name in names]}")
    assert set(read_deck(tmp_path / "deck.toml")) == {Card(kind, 1)}
