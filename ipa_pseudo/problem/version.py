"""Tell whether a problem is still marked as it was."""

from hashlib import sha256

from .problem import Problem
from .saving import spec_data
from .writing import toml_file

_DECIDES_NOTHING = {
    "title",
    "source",
    "topic",
    "field",
    "level",
    "shows_answers_of",
    "statement",
    "explanation",
    "drawing",
    "reference",
}


def key_version(problem: Problem) -> str:
    """Changes with whatever a verdict depends on, and not with the prose."""
    deciding = {key: value for key, value in spec_data(problem.spec).items() if key not in _DECIDES_NOTHING}
    if choices := deciding.get("choices"):
        deciding["choices"] = {label: {**choice, "slip": None} for label, choice in choices.items()}
    content = f"{problem.listing.document.text}\0{toml_file(deciding)}"
    return sha256(content.encode(errors="replace")).hexdigest()[:12]
