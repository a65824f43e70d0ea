"""Serves the first release's hearing to the benchmarks. That release's Python runs this file."""

import pickle
import subprocess
import sys
from contextlib import contextmanager

RATE = 16_000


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
    from doigt.voice.enrolment import Count
    from doigt.voice.install import find_model
    from doigt.voice.voiceprint import Voiceprint
    from threadpoolctl import threadpool_limits

    from doigt.voice.call import Call
    from doigt.voice.count_in import Echo
    from doigt.voice.embedding import Embedder
    from doigt.voice.word import Word

    threadpool_limits(1)
    embedder = Embedder(find_model())

    def play(sound, ear):
        for at in range(0, len(sound), 160):
            ear.hear(sound[at : at + 160], at / RATE)
        return ear

    def embed(power, *frames):
        return embedder.embed(power, Word(*frames))

    def call(sound, beat, ticks):
        said = play(sound, Call(beat, ticks, RATE, Echo())).spoken
        return said and embedder.embed(said.power, said.word)

    def count(sound, beeps):
        words = play(sound, Count(beeps, RATE, Echo())).words
        return {n: [embedder.embed_only_take(said.power, said.word)] for n, said in words.items()}

    def numbers(takes, embeddings):
        voiceprint = Voiceprint(takes, embedder.noises)
        return [None if each is None else voiceprint.match(each).number(8) for each in embeddings]

    functions = {function.__name__: function for function in (embed, call, count, numbers)}
    while sys.stdin.buffer.peek():
        name, *arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(functions[name](*arguments), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
