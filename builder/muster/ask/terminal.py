"""The real terminal: a questionary prompt, with the list above it and the choices below."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import questionary
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.renderer import Renderer

from muster.ask.question import Back, Leave, Question, Redo, Row, Undo
from muster.ask.screen import Screen
from muster.core.model.findings import refusal
from muster.core.text.names import one_line

_PAGE = 7
_STYLE = questionary.Style(
    [
        ("title", "bold"),
        ("question", "bold"),
        ("qmark", "fg:ansicyan bold"),
        ("answer", "fg:default nobold"),
        ("current", "reverse"),
        ("faint", "fg:ansibrightblack"),
        ("notice", "fg:ansicyan"),
        ("error", "fg:ansired"),
        ("warning", "fg:ansiyellow"),
    ]
)


class _LastingRenderer(Renderer):
    """Keeps the screen from one question to the next: no flicker, and only what differs is drawn."""

    lasting = False

    def reset(self, _scroll: bool = False, leave_alternate_screen: bool = True) -> None:
        if not (self.lasting and leave_alternate_screen):
            super().reset(_scroll, leave_alternate_screen)

    def erase(self, leave_alternate_screen: bool = True) -> None:
        if not leave_alternate_screen:  # The window was resized.
            super().erase(leave_alternate_screen)

    def request_absolute_cursor_position(self) -> None:
        """A full screen has no need to ask."""

    def close(self) -> None:
        self.output.reset_attributes()
        self.output.enable_autowrap()
        super().reset()


class PromptTerminal:
    """questionary's own lists drop accented keys and have no Back, so only its text prompt is used."""

    def __init__(self) -> None:
        self.screen = Screen(Question(""))
        self.prompt = questionary.text(
            "",
            qmark=">",
            style=_STYLE,
            key_bindings=self._bindings(),
            placeholder=lambda: [("class:faint", one_line(self.screen.question.default))],
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
        )
        app = self.prompt.application
        buffer = app.layout.current_buffer
        assert buffer
        self.buffer: Buffer = buffer
        buffer.on_text_changed += lambda _: self.screen.retype(buffer.text)
        entry = HSplit([app.layout.current_window], height=lambda: self.screen.input_height)
        rows = [
            self._window(lambda w, h: self.screen.above(w, h)),
            entry,
            self._window(lambda w, h: self.screen.below(w, h)),
        ]
        app.layout = Layout(HSplit(rows), focused_element=buffer)
        app.renderer = self.renderer = _LastingRenderer(app.renderer.style, app.output, full_screen=True)
        app.full_screen = app.erase_when_done = self.renderer.lasting = True
        app.ttimeoutlen = 0.05  # Escape is Back, and must not lag.

    def _window(self, rows: Callable[[int, int], list[Row]]) -> Window:
        def fragments() -> StyleAndTextTuples:
            size = self.prompt.application.output.get_size()
            shown = rows(max(20, size.columns - 1), size.rows)
            return [
                (f"class:{style}", f"\n{text}" if number else text)
                for number, (style, text) in enumerate(shown)
            ]

        return Window(FormattedTextControl(fragments), dont_extend_height=True)

    def put(self, question: Question) -> object:
        self.buffer.reset()
        self.screen = Screen(question)
        if question.long:
            self.buffer.insert_text(question.default)
        try:
            return self.prompt.application.run(set_exception_handler=False)
        except (KeyboardInterrupt, EOFError, OSError):
            raise Leave from None

    def _answer(self, event: KeyPressEvent) -> None:
        screen, question = self.screen, self.screen.question
        if screen.helping:
            screen.toggle_help()
        elif question.read:
            try:
                event.app.exit(result=question.read(screen.typed.strip() or question.default))
            except ValueError as problem:
                screen.complaint = str(getattr(problem, "words", problem))
        elif screen.current:
            question.cursor = 0 if screen.typed else screen.cursor
            event.app.exit(result=screen.current)

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        pasting = Condition(lambda: self.screen.question.multiline)
        choosing = Condition(lambda: self.screen.question.read is None)
        blank = Condition(lambda: not self.screen.typed)
        ticking = Condition(lambda: bool(self.screen.current and self.screen.current.ticked is not None))

        def raising(signal: type[Exception]) -> Callable[[KeyPressEvent], None]:
            return lambda event: event.app.exit(exception=signal())

        def moving(steps: int) -> Callable[[KeyPressEvent], None]:
            return lambda _: self.screen.move(steps)

        keys.add("enter", filter=~pasting)(self._answer)
        keys.add("c-c")(raising(Leave))
        keys.add("c-d", filter=~pasting | blank)(raising(Leave))
        keys.add("c-d", filter=pasting & ~blank)(self._answer)
        keys.add("c-z")(raising(Undo))
        keys.add("c-y", filter=Condition(lambda: self.screen.question.in_menu))(raising(Redo))
        keys.add("left", filter=blank)(raising(Back))
        keys.add("f1")(lambda _: self.screen.toggle_help())
        keys.add("?", filter=choosing)(lambda _: self.screen.toggle_help())
        keys.add("tab", filter=blank & ~choosing)(
            lambda _: self.buffer.insert_text(self.screen.question.default)
        )
        steps = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE, "home": -9999, "end": 9999}
        for key, count in steps.items():
            keys.add(key, filter=choosing)(moving(count))

        @keys.add("enter", filter=pasting)
        def _(event: KeyPressEvent) -> None:
            if self.buffer.document.current_line.strip() == ".":
                self.buffer.text = self.buffer.text.rstrip().removesuffix(".")
                self._answer(event)
            else:
                self.buffer.insert_text("\n")

        @keys.add(" ", filter=ticking & blank)
        def _(event: KeyPressEvent) -> None:
            self.screen.question.kept_place = True
            self._answer(event)

        @keys.add("escape", eager=True)
        def _(event: KeyPressEvent) -> None:
            if self.screen.helping:
                self.screen.toggle_help()
            elif self.screen.typed and choosing():
                self.buffer.text = ""
            else:
                event.app.exit(exception=Back())

        return keys


@contextmanager
def open_terminal() -> Iterator[PromptTerminal]:
    """One screen for the whole questionnaire, with keys kept raw between questions."""
    try:
        terminal = PromptTerminal()
    except Exception:  # On Windows, prompt_toolkit raises an error of its own outside a real console.
        raise refusal("cli.needs-terminal") from None
    try:
        with terminal.prompt.application.input.raw_mode():
            yield terminal
    finally:
        with suppress(OSError):
            terminal.renderer.close()
