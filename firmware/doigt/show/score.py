from doigt.show.soundtrack import Soundtrack

Score = Soundtrack
