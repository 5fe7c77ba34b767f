"""A sink that writes down what a decoder reports, and holds it to the sink's contract."""

from dataclasses import dataclass

from streamparse.providers.decoder import Decoder


@dataclass
class RecordedCall:
    id: str | None
    name: str
    text: str = ""
    ended: bool = False


class Recorder:
    def __init__(self):
        self.answer = self.thoughts = ""
        self.reason = self.message = self.turn = None
        self.is_finished = False
        self._calls = {}

    @property
    def calls(self):
        return list(self._calls.values())

    def text(self, text):
        assert text
        self.answer += text

    def reasoning(self, text):
        assert text
        self.thoughts += text

    commentary = reasoning

    def calls_withdrawn(self, reason):
        self._calls.clear()

    def text_withdrawn(self, reason):
        self.answer = ""

    def call_started(self, key, call_id, name):
        assert key not in self._calls
        self._calls[key] = RecordedCall(call_id, name)

    def call_arguments(self, key, fragment):
        assert fragment and not self._calls[key].ended
        self._calls[key].text += fragment

    def call_ended(self, key):
        assert not self._calls[key].ended
        self._calls[key].ended = True

    def finished(self, reason, message):
        assert not self.is_finished
        self.reason, self.message, self.is_finished = reason, message, True


def decode(chunks):
    """Run the chunks through a decoder, and return its recorder."""
    recorder = Recorder()
    decoder = Decoder(recorder)
    for chunk in chunks:
        decoder.read(chunk)
    decoder.close()
    recorder.turn = decoder.turn({})
    return recorder
