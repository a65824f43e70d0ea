"""`doigt play --board pi --calls voice` as a process, hearing its speaker and a voice."""

import pytest

from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import double_tap, playing, rest_fingers
from tests.voice import pulse

pytestmark = [pytest.mark.slow, pytest.mark.skipif(pulse.MISSING, reason="PulseAudio is missing")]

# What is said, when, the fingers that lift, whether it is claimed, and what must come of it.
CALLS = [
    (3, -0.05, ["2L"], False, ("hit", 3)),
    (4, -0.05, [], False, ("hit", 4)),
    ("other", -0.05, ["1L", "2L"], True, ("hit", 2)),
    (1, -0.05, [], False, ("miss", 1)),
    (4, 0.6, [], False, ("miss", 4)),
    (0, -0.05, ["1L"], False, ("miss", 0)),
    (0, -0.05, ["1L", "1R", "2L", "2R"], False, ("hit", 0)),
]


@pytest.fixture(params=["recorded", "synthetic"])
def voice(request, shared_data, synthetic):
    if request.param == "synthetic":
        return lambda word, take: synthetic("banana" if word == "other" else word, take)
    speech = shared_data("speech")
    other = min(speech.glob("en-other/*.flac"))
    return lambda word, take: (
        other if word == "other" else speech / f"en/{word}_jackson_{take}.flac"
    )


def test_a_whole_game_with_an_unsure_call_and_a_late_one(voice, home_with_model, tmp_path):
    (home_with_model / "settings.toml").write_text("tempo = 400\nvolume = 2")
    (tmp_path / "deck.toml").write_text(f"deck = {['red 8'] * 7}")
    flags = "--board", "pi", "--players", 2, "--calls", "voice", "--deck", tmp_path / "deck.toml"
    with (
        pulse.null_sink() as sink,
        StandIn(parts=True, chips=1) as board,
        playing(*flags, "--once", env=board.environment | sink, seconds=300) as play,
    ):

        def call(word, onset, lifts, claims):
            waiting = play.next("waiting")
            rest_fingers(board, waiting["pads"])
            beat = play.next("count_in")["beat"]
            board.move([(pad, False, beat) for pad in lifts])
            pulse.say(voice(word, 2), beat + onset, sink)
            if play.next("count", "verdict")["event"] == "count":
                if claims:
                    double_tap(board, f"{waiting['announcer']}R", after=0.7)
                play.next("verdict")
            return play.events[-1]["outcome"], play.events[-1]["call"]

        for *action, expected in CALLS:
            while (verdict := call(*action))[0] == "replay":  # a busy machine may stall
                pass
            assert verdict == expected
        assert play.next("game_over")["cards"] == [4, 2]
    assert [event for event in play.events if event["event"] == "notice"] == []
