"""How many changes that are planted in real logs `jev group --since` lists, and how much it lists when there is none.

Each log, in the form that logs.py reads, is dealt at random into an earlier and a later half. One template is then changed.
"""

import json
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from common import arguments, parse_jsonl, run

# A template's id, and the line.
Line = tuple[str, str]
Halves = tuple[list[Line], list[Line]]
# A small number that a word introduces, such as the 6 of "state 6".
CODE = re.compile(r"\b[a-z]+[ =](\d{1,3})(?=[ ,)]|$)")
DURATION = re.compile(r"(?<= )\d+(?:\.\d+)?(?= ?(?:ms|s|secs?|seconds)\b)")


def own(lines: list[Line], template: str) -> list[str]:
    return [text for name, text in lines if name == template]


def without(lines: list[Line], template: str) -> list[Line]:
    return [line for line in lines if line[0] != template]


def new(earlier: list[Line], later: list[Line], template: str) -> Halves | None:
    return (without(earlier, template), later) if len(own(later, template)) >= 5 else None


def grew(earlier: list[Line], later: list[Line], template: str) -> Halves | None:
    if min(len(own(earlier, template)), len(own(later, template))) < 5:
        return None
    return earlier, [line for line in later for _ in range(10 if line[0] == template else 1)]


def stopped(earlier: list[Line], later: list[Line], template: str) -> Halves | None:
    """Steady means that each eighth of the log has at least a third of its due."""
    eighths = Counter(8 * position // len(earlier) for position, line in enumerate(earlier) if line[0] == template)
    is_steady = eighths.total() >= 20 and all(24 * eighths[part] >= eighths.total() for part in range(8))
    return (earlier, without(later, template)) if is_steady else None


def new_value(earlier: list[Line], later: list[Line], template: str) -> Halves | None:
    codes = [CODE.findall(text)[-1:] for text in own(earlier, template)]
    if min(len(codes), len(own(later, template))) < 10 or [] in codes or len({code for (code,) in codes}) > 3:
        return None

    def changed(text: str) -> str:
        *_, last = CODE.finditer(text)
        return f"{text[: last.start(1)]}137{text[last.end() :]}"

    is_changed = [
        name == template and position % 2 and CODE.search(text) for position, (name, text) in enumerate(later)
    ]
    return earlier, [(name, changed(text) if flag else text) for (name, text), flag in zip(later, is_changed)]


def slower(earlier: list[Line], later: list[Line], template: str) -> Halves | None:
    texts = own(earlier, template)
    if min(len(texts), len(own(later, template))) < 10 or not all(map(DURATION.search, texts)):
        return None

    def changed(text: str) -> str:
        return DURATION.sub(lambda found: f"{5 * float(found[0]) + 1:g}", text)

    return earlier, [(name, changed(text) if name == template else text) for name, text in later]


PLANTS: list[Callable[[list[Line], list[Line], str], Halves | None]] = [new, grew, stopped, new_value, slower]


def listed(jev: str, halves: Halves) -> tuple[int, set[str]]:
    """How many groups are listed, and the templates that they hold."""
    with tempfile.TemporaryDirectory() as folder:
        earlier, later = (str(Path(folder, name)) for name in ("earlier.log", "later.log"))
        for path, lines in zip((earlier, later), halves):
            Path(path).write_text("".join(f"{text}\n" for _, text in lines))
        groups = json.loads(run([jev, "group", later, "--since", earlier]).stdout)["groups"]
        members = parse_jsonl(run([jev, "group", later, "--since", earlier, "--each"]).stdout)
    texts = {record["text"].strip() for record in members + [group["typical"] for group in groups]}
    return len(groups), {name for name, text in halves[0] + halves[1] if text.strip() in texts}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("logs", type=Path, nargs="+")
    options = parser.parse_args()
    draw, found, noise = random.Random(options.seed), defaultdict(list), []
    for path in options.logs:
        halves: Halves = ([], [])
        for row in path.read_text().splitlines():
            name, text = row.split("\t", 1)
            draw.choice(halves).append((name, text))
        noise.append(listed(options.jev, halves)[0])
        for template in sorted({name for name, _ in halves[0]}):
            for plant in PLANTS:
                if planted := plant(*halves, template):
                    found[plant.__name__].append(template in listed(options.jev, planted)[1])
                    if not found[plant.__name__][-1]:
                        print(f"missed in {path.stem}, {plant.__name__}: {own(halves[0], template)[0][:200]}")
    for kind, marks in found.items():
        print(f"{kind}: {sum(marks)} of {len(marks)} listed")
    print(f"groups listed with nothing planted: {noise}")


if __name__ == "__main__":
    main()
