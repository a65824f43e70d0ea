"""A page's touches, as the table is told of them."""

import pytest

from doigt.referee.signals import Edge
from doigt.web.messages import Touch
from doigt.web.touches import Touches


@pytest.mark.parametrize(
    ("real", "dated", "slack"), [(9.95, 9.95, 0), (9.6, 9.9, 0.3), (10.5, 10, 0)]
)
def test_a_lift_keeps_its_own_date_up_to_a_tenth_of_a_second_back(real, dated, slack):
    touches = Touches()
    touches.move("page", Touch("1R", True, 5), now=5)
    assert touches.move("page", Touch("1R", False, real), now=10) == [
        Edge("1R", False, pytest.approx(dated), slack=pytest.approx(slack))
    ]
