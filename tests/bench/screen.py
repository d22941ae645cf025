"""What a terminal shows after the codes that curses sends to an xterm. Every character is one column wide."""
import codecs
import re

TOKEN = re.compile(
    r"\x1b\[(?P<arguments>[0-?]*)[ -/]*(?P<command>[@-~])"
    r"|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()].|\x1b[^\[\]()]"
    r"|(?P<text>[^\x00-\x1f]+)|[^\x1b]")


class Screen:
    def __init__(self, rows: int, columns: int) -> None:
        self.columns = columns
        self.lines = [self.blank()] * rows
        self.row = self.column = self.top = 0
        self.bottom = rows - 1
        self.last = " "
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.unfinished = ""

    def blank(self) -> str:
        return " " * self.columns

    def feed(self, data: bytes) -> None:
        text, position = self.unfinished + self.decoder.decode(data), 0
        while token := TOKEN.match(text, position):
            position = token.end()
            if token["text"]:
                self.write(token["text"])
            elif not token["command"]:
                self.control(token[0])
            elif re.fullmatch(r"[\d;]*", token["arguments"]):
                self.command(token["command"], *(int(n or 0) for n in token["arguments"].split(";")[:2]))
        self.unfinished = text[position:]

    def splice(self, start: int, end: int, text: str) -> None:
        line = self.lines[self.row]
        self.lines[self.row] = (line[:start] + text + line[end:]).ljust(self.columns)[:self.columns]

    def write(self, text: str) -> None:
        self.last = text[-1]
        while text:
            if self.column >= self.columns:
                self.control("\r")
                self.control("\n")
            room = self.columns - self.column
            part, text = text[:room], text[room:]
            self.splice(self.column, self.column + len(part), part)
            self.column += len(part)

    def scroll(self, top: int, up: int) -> None:
        self.lines[top:self.bottom + 1] = [self.lines[row + up] if top <= row + up <= self.bottom else self.blank()
                                           for row in range(top, self.bottom + 1)]

    def move(self, row: int, column: int) -> None:
        self.row = max(0, min(row, len(self.lines) - 1))
        self.column = max(0, min(column, self.columns - 1))

    def control(self, code: str) -> None:
        match code:
            case "\r": self.column = 0
            case "\b": self.move(self.row, self.column - 1)
            case "\t": self.move(self.row, self.column // 8 * 8 + 8)
            case "\n" if self.row == self.bottom: self.scroll(self.top, 1)
            case "\n": self.move(self.row + 1, self.column)
            case "\x1bM" if self.row == self.top: self.scroll(self.top, -1)
            case "\x1bM": self.move(self.row - 1, self.column)

    def command(self, letter: str, first: int, second: int = 0) -> None:
        count, row, column = max(first, 1), self.row, self.column
        match letter:
            case "H": self.move(count - 1, second - 1)
            case "A": self.move(row - count, column)
            case "B": self.move(row + count, column)
            case "C": self.move(row, column + count)
            case "D": self.move(row, column - count)
            case "G": self.move(row, count - 1)
            case "d": self.move(count - 1, column)
            case "b": self.write(self.last * count)
            case "X": self.splice(column, column + count, " " * count)
            case "P": self.splice(column, column + count, "")
            case "@": self.splice(column, column, " " * count)
            case "K" if first == 1: self.splice(0, column + 1, " " * (column + 1))
            case "K": self.splice(0 if first else column, self.columns, "")
            case "J":
                self.command("K", first)
                below = 0 if first else row + 1
                self.lines[below:] = [self.blank()] * (len(self.lines) - below)
            case "S": self.scroll(self.top, count)
            case "T": self.scroll(self.top, -count)
            case "M": self.scroll(row, count)
            case "L": self.scroll(row, -count)
            case "r":
                self.top, self.bottom = count - 1, (second or len(self.lines)) - 1
                self.move(0, 0)
