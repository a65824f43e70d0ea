"""What the benchmarks share: figures beside their targets, and the cost of a process."""

import time

import psutil


class Report:
    missed = False

    def figure(self, name, value, unit="", least=None, most=None):
        met = (least is None or value >= least) and (most is None or value <= most)
        self.missed |= not met
        limits = {"at least": least, "at most": most}
        target = "".join(f" ({word} {at:.4g})" for word, at in limits.items() if at is not None)
        print(
            f"  {name}: {value:.4g} {unit}".rstrip() + target + "  MISSED" * (not met), flush=True
        )

    def compared(self, name, values, unit="", most=None, least=None):
        """Our value first. Those of other code follow it, in brackets."""
        others = "".join(f" [{value:.4g}]" for value in values[1:])
        self.figure(name, values[0], (unit + others).strip(), least, most)


def seconds_taken(action, tries=3):
    """The best of a few."""
    spans = []
    for _try in range(tries):
        began = time.perf_counter()
        action()
        spans.append(time.perf_counter() - began)
    return min(spans)


def _family(pid):
    process = psutil.Process(pid)
    return [process, *(child for child in process.children() if "python" in child.name())]


def megabytes(pid):
    """Resident, with its sensing process. Pages that the two share count twice."""
    return sum(process.memory_info().rss for process in _family(pid)) / 1e6


def cpu_seconds(pid):
    return sum(sum(process.cpu_times()[:2]) for process in _family(pid))
