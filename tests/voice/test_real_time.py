"""`doigt play --board pi --calls voice` as a process, hearing its speaker and a voice."""

import pytest

from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import playing, rest_fingers
from tests.voice import pulse

pytestmark = [pytest.mark.slow, pytest.mark.skipif(pulse.MISSING, reason="PulseAudio is missing")]


def test_a_miss_and_a_hit_are_heard_through_a_real_sound_system(
    synthetic, home_with_model, tmp_path
):
    """No finger moves and the words come early, so a busy machine cannot change a verdict."""
    (home_with_model / "settings.toml").write_text("volume = 2")
    (tmp_path / "deck.toml").write_text(f"deck = {['red 8'] * 4}")
    flags = "--board", "pi", "--players", 2, "--calls", "voice", "--deck", tmp_path / "deck.toml"
    verdicts = []
    with (
        pulse.null_sink() as sink,
        StandIn(parts=True, chips=1) as board,
        playing(*flags, "--once", env=board.environment | sink, seconds=120) as play,
    ):
        for recording in (synthetic(1), synthetic(4)):
            rest_fingers(board, play.next("waiting")["pads"])
            pulse.say(recording, play.next("count_in")["beat"] - 0.3, sink)
            verdicts.append(play.next("verdict"))
        assert [(each["outcome"], each["call"]) for each in verdicts] == [("miss", 1), ("hit", 4)]
        assert play.next("game_over")["cards"] == [1, 2]
    assert [event for event in play.events if event["event"] == "notice"] == []
