import re

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from doigt.workshop.pack import locks
from doigt.workshop.systems import SYSTEMS
from hardware.install.lock import requirements


@pytest.mark.parametrize("extras", [["pi"], ["pi", "voice"]], ids="+".join)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_lock_has_all_that_setup_cfg_asks_for(system, extras):
    text = "".join(lock.read_text() for lock in locks(SYSTEMS[system], "voice" in extras))
    locked = dict(re.findall(r"^(\S+)==(\S+) --hash=sha256:[0-9a-f]{64}$", text, re.M))
    for wanted in map(Requirement, filter(None, requirements(*extras).splitlines())):
        version = locked.get(canonicalize_name(wanted.name))
        assert version and version in wanted.specifier, "run: python -m hardware.install.lock"
