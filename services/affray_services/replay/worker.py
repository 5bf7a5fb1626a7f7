"""A worker process that holds one recording at a time, and answers questions about it."""

from functools import partial

import msgspec
from msgspec import Raw, Struct

from affray_services.worker_process import Answer, Receive, serve


class Piece(Struct, tag=True):
    """Of a recording's file. The pieces before a question replace the recording that is held."""

    data: bytes


class Question(Struct, tag=True):
    """With a `seq`, why that request went as it did. Without, the requests."""

    character: str | None
    seq: int | None = None


class Reply(Struct):
    answer: Raw = Raw(b"null")
    refusal: str = ""


def _work(receive: Receive, answer: Answer) -> None:
    """The first message is the list of plug-ins' modules."""
    from affray_services import interruption
    from affray_services.plugins import load_plugins
    from affray_services.replay import file
    from affray_services.replay.questions import Questions

    def reply(held: Questions, asked: Question) -> str:
        if asked.character is None or asked.seq is None:
            return held.requests(asked.character).model_dump_json()
        return held.explanation(asked.character, asked.seq).model_dump_json()

    load_plugins(msgspec.json.decode(receive(), type=list[str]))
    held: Questions | None = None
    while True:
        data = bytearray()
        while isinstance(asked := msgspec.json.decode(receive(), type=Piece | Question), Piece):
            held = None
            data += asked.data
        try:
            held = held or Questions(file.parse(bytes(data)))
            limit_s = interruption.PLUGIN_LIMIT_OFF_THE_TICK_S
            answer(Reply(Raw(interruption.run(partial(reply, held, asked), limit_s))))
        except file.RecordingError as error:
            answer(Reply(refusal=str(error)))


if __name__ == "__main__":
    serve(_work)
