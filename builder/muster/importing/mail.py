"""Takes an e-mail apart, whether it was saved as a file or pasted as text: who sent what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from typing import NamedTuple, cast

from muster import limits
from muster.files.documents import page_text
from muster.files.reading import decode
from muster.text.findings import refusal
from muster.text.names import as_read, fold, one_line

_SENDER = ("from", "de", "expediteur")
_OTHER_HEADERS = "to|a|pour|cc|cci|bcc|date|sent|envoye|envoye le|subject|objet|sujet|reply to|repondre a"
_PLAYER = ("player", "joueur", "joueuse", "nom du joueur", "player name")
_LABELLED = re.compile(r"\*?([^:*]{1,16}?)\s*:\*?\s*(.*)")
_MIME_HEADER = re.compile(rb"(?im)^(mime-version|content-type):")
_FROM_HEADER = re.compile(rb"(?im)^from:")
_WROTE = re.compile(r"(?i)(?:le|on) .*\d(?: ?[ap]m)?,? (\D.*?),? (?:a écrit|wrote) ?:")
_RULE = re.compile(
    r"(?i)-+ ?(message (transféré|d['’]origine)|(forwarded|original) message) ?-+"
    r"|(début du message|begin forwarded) .*:"
)
_SIGNATURE = re.compile(r"(?i)--|(envoyé (de|depuis) mon|sent from my) .*")
_ADDRESS = re.compile(r"[<\[(]?(?:mailto:)?([^\s<>\[\]()@]{1,64})@[^\s<>\[\]()]+[>\])]?")
_BODIES = ("text/plain", "text/html")
_SIGNATURE_FILES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")  # Never a list.


@dataclass
class Letter:
    """One message of a thread, or the signature below one. Its lines keep their numbers in the thread."""

    sender: str = ""
    player: str = ""  # Where a line names one.
    is_signature: bool = False
    lines: dict[int, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "\n".join(self.lines.get(number, "") for number in range(max(self.lines, default=0) + 1))


class Attachment(NamedTuple):
    name: str
    data: bytes
    media_type: str
    is_inline: bool
    player: str  # Of the message that it came with.

    @property
    def is_picture_in_text(self) -> bool:
        """Whether it is shown within the message, as a logo is."""
        return self.is_inline and self.media_type.startswith("image/")


@dataclass(frozen=True)
class Mail:
    letters: list[Letter]  # The newest first, then those that it quotes or forwards.
    attachments: list[Attachment] = field(default_factory=list)


def is_saved_mail(data: bytes, name: str) -> bool:
    head = re.split(rb"\r?\n\r?\n|\r\r", data, maxsplit=1)[0]
    return bool(_MIME_HEADER.search(head) or (name.lower().endswith(".eml") and _FROM_HEADER.search(head)))


def read_saved_mail(data: bytes, name: str) -> Mail:
    """Return every text and attachment of an .eml file, with those of the e-mails attached to it."""
    try:
        return _mail_of(_parsed(data), name)
    except (MessageError, LookupError, ValueError, RecursionError):
        raise refusal("exchange.bad-mail", name) from None


def _parsed(data: bytes) -> EmailMessage:
    return message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)


def _mail_of(message: EmailMessage, name: str) -> Mail:
    texts: list[str] = []
    files: list[tuple[EmailMessage, bytes]] = []
    forwarded: list[Mail] = []
    for part, is_shown in _leaves(message, is_shown=True):
        data = cast(bytes | None, part.get_payload(decode=True)) or b""
        if part.is_multipart():  # An e-mail within this one.
            forwarded += [_mail_of(cast(EmailMessage, each), name) for each in part.iter_parts()]
        elif _is_body(part):
            texts += [_text_of(part, data, name)] if is_shown else []
        elif is_saved_mail(data, part.get_filename("")):
            forwarded.append(_mail_of(_parsed(data), name))
        elif part.get_content_subtype() not in _SIGNATURE_FILES:
            files.append((part, data))
    letters = letters_in("\n".join(texts), str(message.get("from", "")))
    player = letters[0].player or letters[0].sender
    attachments = [_attachment(part, data, player) for part, data in files]
    for mail in forwarded:
        letters += mail.letters
        attachments += mail.attachments
    return Mail(letters, attachments)


def _attachment(part: EmailMessage, data: bytes, player: str) -> Attachment:
    kind = part.get_content_type()
    return Attachment(one_line(part.get_filename() or kind), data, kind, not part.is_attachment(), player)


def _leaves(part: EmailMessage, *, is_shown: bool) -> Iterator[tuple[EmailMessage, bool]]:
    """Yield each part that is no container, and whether its text counts: one alternative's does."""
    if part.get_content_maintype() != "multipart":
        yield part, is_shown
        return
    children = cast(list[EmailMessage], list(part.iter_parts()))
    if not children:
        raise ValueError("its boundaries are missing")
    shown = children
    if part.get_content_subtype() == "alternative":  # The plainest comes first, but may be left blank.
        shown = [each for each in children if each.is_multipart() or str(each.get_payload()).strip()][:1]
    for child in children:
        yield from _leaves(child, is_shown=is_shown and child in shown)


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in _BODIES and not (part.get_filename() or part.is_attachment())


def _text_of(part: EmailMessage, data: bytes, name: str) -> str:
    charset = part.get_content_charset("us-ascii")
    text = decode(data, name) if charset == "us-ascii" else as_read(data.decode(charset, "replace"))
    text = text.replace("\r\n", "\n")
    if part.get_content_subtype() == "html":
        return page_text(text)
    if str(part.get_param("format", "")).lower() == "flowed":  # A space ends each line that was wrapped.
        joint = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
        return re.sub(r"(?<!--) \n(?:>+ ?)?(?=.)", joint, text)
    return text


def letters_in(text: str, sender: str = "") -> list[Letter]:
    """Split a thread into its messages, without their headers. There is always at least one."""
    letters = [Letter(_name_in(sender))]
    is_quoting = False
    for number, typed in enumerate(text.split("\n")):
        unquoted = typed.lstrip("> ") if is_quoting and typed.startswith(">") else typed
        line, letter = " ".join(unquoted[: limits.LINE_LENGTH].split()), letters[-1]
        labelled = _LABELLED.fullmatch(line)
        label, value = (fold(labelled[1]), labelled[2]) if labelled else ("", "")
        if (wrote := _WROTE.fullmatch(line)) or label in _SENDER:
            letters.append(Letter(_name_in(wrote[1] if wrote else value)))
            is_quoting = True
        elif label in _PLAYER and value:
            signed = next(each for each in reversed(letters) if not each.is_signature)
            signed.player = letter.player = value[: limits.NAME_LENGTH]
        elif _SIGNATURE.fullmatch(line) and letter.lines and (letter.sender or line != "--"):
            letters.append(Letter(letter.sender, letter.player, is_signature=True))
        elif line and not _RULE.fullmatch(line):
            is_header = not letter.lines and label in _OTHER_HEADERS.split("|")
            letter.lines |= {} if is_header else {number: unquoted}
    return [letter for letter in letters if letter.lines] or letters[-1:]


def _name_in(sender: str) -> str:
    """Return the name in "Ana Roy <ana@example.org>". An address gives its first part, and is never shown."""
    sender = " ".join(sender[: limits.LINE_LENGTH].split())
    name, address = _ADDRESS.sub("", sender).strip("\"' *<>"), _ADDRESS.search(sender)
    return (name or (address[1] if address else ""))[: limits.NAME_LENGTH]
