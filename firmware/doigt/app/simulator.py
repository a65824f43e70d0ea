"""What the command line may use of the simulator."""

from doigt_sim.bots import load as load
from doigt_sim.games import Stalemate as Stalemate
from doigt_sim.games import Statistics as Statistics
from doigt_sim.games import play_games as play_games
from doigt_sim.replay import Mishap as Mishap
from doigt_sim.replay import Move as Move
from doigt_sim.replay import happenings as happenings
from doigt_sim.result import result_of as result_of
from doigt_sim.script_player import play_script as play_script
from doigt_sim.tables import TABLES as TABLES
from doigt_sim.tapping import tap_in_turn as tap_in_turn
