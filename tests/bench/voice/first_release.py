"""Serves the first release's model to the benchmarks. That release's own Python runs this file."""

import pickle
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def first_release(python):
    """Gives `ask(name, *arguments)`, which calls the function of that name in `_serve`."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([python, "-I", __file__], **pipes) as process:

        def ask(*request):
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)

        yield ask


def _serve():
    from doigt.voice.install import find_model
    from threadpoolctl import threadpool_limits

    from doigt.voice.embedding import Embedder
    from doigt.voice.voiceprint import Voiceprint

    threadpool_limits(1)
    embedder = Embedder(find_model())

    def numbers(takes, embeddings):
        voiceprint = Voiceprint(takes, embedder.noises)
        return [None if each is None else voiceprint.match(each).number(8) for each in embeddings]

    functions = {
        "embed": embedder.embed,
        "counted_take": embedder.embed_only_take,
        "take": embedder.embed_in_rooms,
        "numbers": numbers,
    }
    while sys.stdin.buffer.peek():
        name, *arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(functions[name](*arguments), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
