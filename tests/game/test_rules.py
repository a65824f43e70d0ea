from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doigt.game import Card, Kind, deal, default_deck, shuffled


def cards(text):
    words = [card.split() for card in text.split(",") if card]
    return tuple(Card(Kind(kind), None if back == "+" else int(back)) for kind, back in words)


def game_of(dealt, rest, first=1):
    return deal(range(1, len(cards(dealt)) + 1), cards(dealt) + cards(rest), first)


def test_seats_are_dealt_in_order_and_the_next_card_is_turned():
    game = deal([7, 2, 4], cards("red 0,red 1,red 2,thief 3,red +"), first=4)
    assert game.seats == (2, 4, 7)
    assert game.piles == (cards("red 0"), cards("red 1"), cards("red 2"))
    assert (game.in_play, game.draw_pile) == (cards("thief 3"), cards("red +"))
    assert (game.announcer, game.opponents, game.winners) == (4, (7, 2), ())


@pytest.mark.parametrize(
    ("seats", "size", "first", "said"),
    [
        ([1], 9, 1, "2 to 8"),
        (range(1, 10), 30, 1, "2 to 8"),
        ([1, 3], 9, 2, "seat 2 is empty"),
        ([1, 2, 3], 4, 1, "need 5 cards"),
    ],
)
def test_an_impossible_deal_is_refused(seats, size, first, said):
    with pytest.raises(ValueError, match=said):
        deal(seats, default_deck(3)[:size], first)


@pytest.mark.parametrize(
    ("dealt", "turned", "highest"),
    [
        ("red 0,red 0", "red 0", 4),
        ("red 0,red 0", "double 0", 2),
        ("red 0,red 0,red 0", "red 0", 3),
    ],
)
def test_the_highest_call_is_the_fingers_on_one_card(dealt, turned, highest):
    assert game_of(dealt, f"{turned},red 1").highest_call == highest


def test_a_miss_leaves_the_card_and_passes_the_call_clockwise():
    game = game_of("red 0,red 1,red 2", "thief 3,red 1", first=3)
    after = game.after_miss()
    assert (after.announcer, after.in_play, after.piles) == (1, game.in_play, game.piles)


@pytest.mark.parametrize(
    ("top", "call", "pile"),
    [
        ("thief 2", 2, "thief 2,red 3,red 0"),
        ("thief 2", 1, "red 3,red 0"),
        ("thief +", 3, "thief +,red 3,red 0"),
        ("thief +", 2, "red 3,red 0"),
        ("thief 8", 3, "red 3,red 0"),
    ],
)
def test_red_takes_the_draw_piles_top_card_if_it_shows_the_call(top, call, pile):
    game = game_of("red 0,red 2,red 2", f"red 3,{top},red 2,red 2").after_hit(call)
    assert (game.piles[0], game.sizes[1:], game.announcer) == (cards(pile), (1, 1), 2)


def test_the_thief_steals_clockwise_and_not_from_himself_or_the_draw_pile():
    game = game_of("red +,thief 4,red 1,double 4", "thief 0,red 4,red 4", first=2).after_hit(4)
    assert game.piles == ((), cards("red +,double 4,thief 0,thief 4"), cards("red 1"), ())


def test_nothing_chains_and_an_empty_pile_plays_on():
    game = game_of("red 1,red 1,red 1", "red 1,thief 0,thief 0,red 0,red 0").after_hit(2)
    game = game.after_hit(1)
    assert game.piles == (cards("red 1"), cards("red 1,red 1,thief 0,red 1"), ())
    assert game.announcer == 3
    assert game.after_miss().after_hit(3).sizes == (2, 4, 0)


def test_a_double_takes_its_second_card_whose_kind_has_no_effect():
    game = game_of("red 1,red 1,red 1", "double 0,thief 2,red 1,red 1")
    assert game.in_play == cards("double 0,thief 2")
    assert game.after_hit(1).piles == (cards("thief 2,double 0,red 1"), *game.piles[1:])


def test_plus_is_four_for_two_players():
    game = game_of("red 0,red +", "thief 0,red 0")
    assert (game.after_hit(4).sizes, game.after_hit(2).sizes) == ((3, 0), (2, 1))


def test_a_lone_last_card_is_never_played_though_a_red_may_take_it():
    game = game_of("red 0,red 0", "red 0,thief 1")
    left, taken = game.after_hit(0), game.after_hit(1)
    assert (left.over, left.draw_pile, left.winners) == (True, cards("thief 1"), (1,))
    assert (taken.over, taken.draw_pile, taken.sizes) == (True, (), (3, 1))


def test_a_tie_is_shared():
    assert game_of("red 8,red 8,red 8", "red 8,red 8,red 8").after_hit(0).after_hit(0).winners == (
        1,
        2,
    )


def test_a_leaver_takes_their_cards_out_and_hands_on_the_call():
    game = game_of("red 0,red 1,red 2", "red 3,red 3")
    assert (game.without(1).announcer, game.without(2).announcer) == (2, 1)
    assert (game.without(1).set_aside, game.without(1).highest_call) == (cards("red 0"), 4)
    assert game.without(1).without(3).winners == (2,)


def test_a_leaver_who_comes_back_has_their_seat_and_cards_again():
    game = game_of("red 0,red 1,red 2", "red 3,red 3")
    assert game.without(2).rejoined(2, game.pile(2)) == game


def test_the_default_deck_is_thirty_cards_whose_backs_cycle():
    deck = default_deck(3)
    assert [card.kind for card in deck] == ["red"] * 12 + ["thief"] * 12 + ["double"] * 6
    assert [str(card) for card in deck[:5]] == ["red 0", "red 1", "red 2", "red +", "red 0"]
    assert "".join(card.label for card in default_deck(2)[:6]) == "0123+0"


def test_a_seed_fixes_the_shuffle():
    deck = default_deck(4)
    assert shuffled(deck, Random(1)) == shuffled(deck, Random(1)) != shuffled(deck, Random(2))


@given(st.integers(2, 8), st.integers())
def test_no_card_is_ever_lost_or_duplicated(players, seed):
    random, deck = Random(seed), default_deck(players)
    game = deal(range(1, players + 1), shuffled(deck, random), first=1)
    while not game.over:
        luck = random.random()
        if luck < 0.02:
            game = game.without(random.choice(game.seats))
        elif luck < 0.5:
            game = game.after_miss()
        else:
            game = game.after_hit(random.randint(0, game.highest_call))
        everywhere = sum(game.piles, game.draw_pile + game.in_play + game.set_aside)
        assert Counter(everywhere) == Counter(deck)
    assert len(game.draw_pile) < 2 or len(game.seats) == 1
    assert {len(game.pile(seat)) for seat in game.winners} == {max(game.sizes)}


def test_a_move_that_cannot_be_made_says_why():
    game = game_of("red 0,red 1", "red 2,red 3")
    over = game.after_hit(0)
    for move, why in (
        (lambda: game.after_hit(5), "from 0 to 4, not 5"),
        (lambda: game.pile(7), "seat 7 is empty"),
        (lambda: over.after_hit(1), "the game is over"),
        (over.after_miss, "the game is over"),
    ):
        with pytest.raises(ValueError, match=why):
            move()
