import re
from pathlib import Path

import doigt
from doigt.checks.problems import PROBLEMS


def test_the_code_names_every_problem_of_the_data_file_and_no_other():
    source = "".join(path.read_text() for path in Path(doigt.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'PROBLEMS\["(\w+)"\]', source)) == set(PROBLEMS)


def test_the_manual_explains_every_code():
    manual = (Path(__file__).parents[2] / "docs/doctor.md").read_text()
    listed = re.findall(r"\d\d", " ".join(re.findall(r"\| ([\d, ]+) \|", manual)))
    assert {problem.code for problem in PROBLEMS.values()} == set(map(int, listed))
