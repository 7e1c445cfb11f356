"""Asks questions key by key, on the full screen or line by line, with the same keys.

A single prompt_toolkit application lasts throughout, so nothing flickers and only what differs is drawn.
Its event loop turns only while a question waits for its answer.
"""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import (
    ConditionalKeyBindings,
    KeyBindings,
    KeyBindingsBase,
    KeyPress,
    KeyPressEvent,
    merge_key_bindings,
)
from prompt_toolkit.layout import BufferControl, Dimension, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style

from muster.text.language import language, speaking, t
from muster.text.names import one_line
from muster.ui.terminal.prompts.plain_lines import Transcript, write_lines
from muster.ui.terminal.prompts.question import (
    Back,
    Choice,
    Leave,
    Question,
    RedoKey,
    SaveKey,
    SearchGoesOn,
    StyledText,
    UndoKey,
)
from muster.ui.terminal.prompts.screen import Screen, ShortScreen

_ESCAPE_DELAY = 0.05  # Escape is Back, and must not lag.
_MOVES = {"up": -1, "down": 1, "pageup": -7, "pagedown": 7, "home": -9999, "end": 9999}
# prompt_toolkit's own searches, macros, history and selections, which have nothing to work on here.
_IDLE_KEYS = ("c-r", "c-x", "c-o", "c-@", "c-]", "c-q")
_LONG_WORK = 0.9  # Seconds. By then a progress line may have been written over the screen.
_ENTERED = object()
_STYLE = Style(
    [
        ("title", "bold"),
        ("question", "bold"),
        ("mark", "fg:ansicyan bold"),
        ("current", "reverse"),
        ("faint", "fg:ansibrightblack"),
        ("notice", "fg:ansicyan"),
        ("error", "fg:ansired"),
        ("warning", "fg:ansiyellow"),
    ]
)


class FullScreen:
    """Shows the list above, the line that is typed on, and the choices below."""

    screen_type = Screen

    def __init__(self) -> None:
        self.screen = self.screen_type(Question(""))
        self.buffer = Buffer(multiline=True, on_text_changed=self._retyped)
        self.app: Application[None] = Application(
            self._layout(),
            _STYLE,
            key_bindings=self._bindings(),
            full_screen=self.screen_type is Screen,
            erase_when_done=True,
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
        )
        self.app.ttimeoutlen = _ESCAPE_DELAY
        self._language = language()  # The application's task does not see a later switch.
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda _, context: self._end(context.get("exception") or Leave()))
        self._running: asyncio.Task[None] | None = None
        self._outcome: asyncio.Future[object] = self._loop.create_future()
        self._typed_ahead: list[KeyPress] = []
        self._answered_at = time.monotonic()

    def put(self, question: Question) -> object:
        self.screen, self._language = self.screen_type(question), language()
        self.buffer.reset(Document(self.screen.typed))
        try:
            while (outcome := self._wait()) is _ENTERED:
                if self.screen.accept():
                    return self.screen.answer
        finally:
            question.typed, self._answered_at = self.screen.typed, time.monotonic()
        if isinstance(outcome, BaseException):
            question.cursor = 0 if self.screen.typed else self.screen.cursor
            raise outcome
        return outcome

    def close(self) -> None:
        with suppress(OSError, EOFError):
            if self._running and not self._running.done():
                self.app.exit()
                self._loop.run_until_complete(self._running)
        self._loop.close()

    def _wait(self) -> object:
        self._outcome = self._loop.create_future()
        if self._running is None:
            self._running = self._loop.create_task(self.app.run_async(set_exception_handler=False))
            self._running.add_done_callback(self._stopped)
        elif self._running.done():
            return Leave()
        else:
            self._loop.call_soon(self._resume)
        return self._loop.run_until_complete(self._outcome)

    def _resume(self) -> None:
        if self.app.full_screen and time.monotonic() - self._answered_at > _LONG_WORK:
            self.app.renderer.clear()
        self._answered_at = float("inf")
        keys, self._typed_ahead = self._typed_ahead, []
        self.app.key_processor.feed_multiple(keys, first=True)
        self.app.key_processor.process_keys()
        self.app.invalidate()

    def _stopped(self, running: asyncio.Task[None]) -> None:
        problem = None if running.cancelled() else running.exception()
        self._end(Leave() if problem is None or isinstance(problem, EOFError | OSError) else problem)

    def _end(self, outcome: object) -> None:
        if not self._outcome.done():
            self._outcome.set_result(Leave() if isinstance(outcome, OSError) else outcome)

    def _retyped(self, buffer: Buffer) -> None:
        with speaking(self._language):
            self.screen.retype(buffer.text)
            if search := self.screen.resumed_search():
                self._end(SearchGoesOn(search))

    def _layout(self) -> Layout:
        def suggestion() -> str:
            return "" if self.buffer.text else one_line(self.screen.question.default)

        control = BufferControl(
            self.buffer, [BeforeInput([("class:mark", "> ")]), AfterInput(suggestion, "class:faint")]
        )
        entry = Window(control, wrap_lines=True, height=self._entry_height)
        rows = [self._window(self.screen_type.above), entry, self._window(self.screen_type.below)]
        return Layout(HSplit(rows, window_too_small=Window()), focused_element=entry)

    def _entry_height(self) -> Dimension:
        return Dimension(min=1, preferred=self.screen.input_height, max=self.screen.input_height)

    def _window(self, rows: Callable[[Any, int, int], list[StyledText]]) -> Window:
        def fragments() -> StyleAndTextTuples:
            size = self.app.output.get_size()
            with speaking(self._language):
                shown = rows(self.screen, max(20, size.columns - 1), size.rows)
            return [(f"class:{style}", f"\n{text}" if n else text) for n, (style, text) in enumerate(shown)]

        return Window(FormattedTextControl(fragments), dont_extend_height=True)

    def _bindings(self) -> KeyBindingsBase:
        """Return the key bindings. Keys typed right after an answer are kept for the next question."""
        answered, ahead = Condition(lambda: self._outcome.done()), KeyBindings()
        ahead.add("<any>", filter=answered, eager=True)(
            lambda event: self._typed_ahead.extend(event.key_sequence)
        )
        return merge_key_bindings([ConditionalKeyBindings(self._question_keys(), ~answered), ahead])

    def _question_keys(self) -> KeyBindings:
        keys = KeyBindings()
        blank = Condition(lambda: not self.screen.typed)
        picking = Condition(lambda: self.screen.question.read is None)
        pasting = Condition(lambda: self.screen.question.multiline)

        def ending(signal: type[Exception]) -> Callable[[KeyPressEvent], None]:
            return lambda _: self._end(signal())

        def moving(steps: int) -> Callable[[KeyPressEvent], None]:
            return lambda _: self.screen.move(steps)

        for key in _IDLE_KEYS:
            keys.add(key, eager=True)(lambda _: None)
        for key, steps in _MOVES.items():
            keys.add(key, filter=picking)(moving(steps))
        keys.add("c-c", eager=True)(ending(Leave))
        keys.add("<sigint>")(ending(Leave))
        keys.add("c-d", filter=~pasting | blank)(ending(Leave))
        keys.add("c-d", filter=pasting & ~blank)(lambda _: self._end(_ENTERED))
        keys.add("c-s", eager=True)(ending(SaveKey))
        keys.add("c-z")(ending(UndoKey))
        keys.add("c-y", filter=Condition(lambda: self.screen.question.in_menu))(ending(RedoKey))
        keys.add("left", filter=blank)(ending(Back))
        keys.add("tab", filter=blank & ~picking)(self._edit_suggestion)
        keys.add("enter", filter=~pasting)(lambda _: self._end(_ENTERED))
        keys.add("enter", filter=pasting)(self._end_pasted_line)
        keys.add("f1")(lambda _: self.screen.toggle_help())
        keys.add("?", filter=picking)(lambda _: self.screen.toggle_help())
        keys.add(" ", filter=Condition(lambda: self.screen.can_tick))(self._tick)
        keys.add("escape", eager=True)(self._escape)
        return keys

    def _end_pasted_line(self, event: KeyPressEvent) -> None:
        """Start a new line, unless the last one is a full stop alone, which ends the text."""
        document = self.buffer.document
        if document.current_line.strip() == "." and not document.text_after_cursor.strip():
            self.buffer.text = self.buffer.text.rstrip().removesuffix(".")
            self._end(_ENTERED)
        else:
            self.buffer.insert_text("\n")

    def _edit_suggestion(self, event: KeyPressEvent) -> None:
        self.buffer.insert_text(self.screen.question.default)

    def _tick(self, event: KeyPressEvent) -> None:
        self.screen.question.by_space = True
        self._end(_ENTERED)

    def _escape(self, event: KeyPressEvent) -> None:
        if self.screen.helping:
            self.screen.toggle_help()
        elif self.screen.typed and self.screen.question.read is None:
            self.buffer.text = ""
        else:
            self._end(Back())


class LineByLine(FullScreen):
    """Draws each question under what has been written so far, and leaves only its answer there."""

    screen_type = ShortScreen

    def __init__(self) -> None:
        super().__init__()
        self.app.renderer.cpr_support = CPR_Support.NOT_SUPPORTED  # It would warn of that, in English.
        self._transcript = Transcript(t("ask.plain-keys"))

    def put(self, question: Question) -> object:
        self._transcript.introduce(question)
        try:
            answer = super().put(question)
        finally:
            with suppress(OSError):
                self.app.renderer.erase()
        if isinstance(answer, Choice):
            box = "" if answer.ticked is None else "[ ] " if answer.ticked else "[x] "
            write_lines([f"{question.message} {box}{answer.label}"])
        elif question.read:
            write_lines([f"{question.message} {question.typed or question.default}"])
        return answer
