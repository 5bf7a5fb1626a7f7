"""An audit entry as a sentence. It is made when the log is read, so old entries get one too."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from affray_services.admin.sections import SECTIONS
from affray_services.store import AuditEntry

MAX_FIELDS_NAMED = 6
MAX_VALUE_SHOWN = 40

_ENTRY = "(?P<section>{})/{{id}}".format("|".join(SECTIONS))
_ENTITY = "zones/{zone}/entities/{entity}"
_PAST = {"apply": "applied", "cast": "cast", "send": "sent", "shut": "shut", "stop": "stopped"}
_PAST |= {"cancel": "cancelled"}

# A phrase starts with its verb. `{name}` is a part of the path, and `<name>` a member of the body,
# with what stands for it if it is missing. The first route that matches is the one.
_PHRASES = {
    "PUT content": "replace the whole pack{changing}",
    "PATCH content": "publish edits to the pack{changing}",
    "POST content/edits": "publish edits to the pack{changing}",
    "POST content/rollback": "roll the content back to <version|an earlier one|version >",
    f"PUT {_ENTRY}": "save the {kind} {id}",
    f"PATCH {_ENTRY}": "change the {kind} {id}{fields}",
    f"DELETE {_ENTRY}": "delete the {kind} {id}",
    "PUT levels/{id}": "upload the level {id:.12}",
    "DELETE levels/{id}": "delete the level {id:.12}",
    "POST simulations": "start a simulation",
    "DELETE simulations/{id}": "cancel the simulation {id}",
    "POST zones/{zone}/recordings": "start recording {zone}",
    "POST recordings/{id}/stop": "stop the recording {id}",
    "GET recordings/{id}/file": "download the recording {id}",
    "GET recordings/{id}/requests": "list {whose} requests in the recording {id}",
    "GET recordings/{id}/explanation": "examine one of {whose} requests in the recording {id}",
    "DELETE recordings/{id}": "delete the recording {id}",
    "POST tokens": "sign a player token for <sub|a character|>",
    "POST characters/{sub}/kick": "kick {sub}",
    "POST characters/{sub}/casts": "cast <skill_id|a skill|> for {sub}",
    "POST characters/{sub}/messages": "send <name|a message|the message > to {sub}",
    "PATCH characters/{sub}": "change the character {sub}{fields}",
    "DELETE characters/{sub}": "delete the character {sub}",
    "POST parties/{sub}/messages": "send <name|a message|the message > to the party {sub}",
    "POST zones/{zone}/messages": "send <name|a message|the message > to {zone}",
    "POST zones/{zone}/copies": "open a private instance of {zone}",
    "DELETE zones/{zone}/copies/{id}": "close the instance {id}",
    "GET zones/{zone}/given-up/{id}": "download the world that {zone} gave up in epoch {id}",
    "DELETE zones/{zone}/given-up/{id}": "delete the world that {zone} gave up in epoch {id}",
    "PATCH zones/{zone}/doors/{id}": "{open} the door {id} in {zone}",
    "POST zones/{zone}/entities": "spawn {spawn} in {zone}",
    f"PATCH {_ENTITY}": "change {whom} in {zone}{fields}",
    f"DELETE {_ENTITY}": "remove {whom} from {zone}",
    f"POST {_ENTITY}/effects": "apply <effect_id|an effect|the effect > to {whom} in {zone}",
    f"DELETE {_ENTITY}/effects/{{id}}": "remove the effect {id} from {whom} in {zone}",
}


def _pattern(route: str) -> re.Pattern[str]:
    """A character's or party's id may hold `/` and `?`. Their routes take no query."""
    parts = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/?]+)", route.replace("{sub}", "(?P<sub>.+)"))
    return re.compile(parts.replace(" ", " /v1/", 1) + r"(\?(?P<query>.*))?", re.DOTALL)


_ROUTES = [(_pattern(route), phrase) for route, phrase in _PHRASES.items()]


def summary(entry: AuditEntry, hide: Callable[[str], str]) -> str:
    """Such as `ada applied the effect haste to Bo (eu/17) in training`."""
    request = f"{entry.method} {entry.path}"
    phrase = f"call {request}"
    for pattern, template in _ROUTES:
        if match := pattern.fullmatch(request):
            phrase = _filled(template, match.groupdict(""), entry)
            break
    if entry.status is None or entry.status >= 400:
        # After no answer, or a server's error, it may or may not have been done.
        mood = "tried" if entry.status and entry.status < 500 else "asked"
        return hide(f"{entry.token} {mood} to {phrase}")
    verb, rest = phrase.split(" ", 1)
    return hide(f"{entry.token} {_PAST.get(verb) or verb.removesuffix('e') + 'ed'} {rest}")


def parameter(path: str, name: str) -> str:
    """Decoded from the query. Empty if it is not there."""
    return parse_qs(path.partition("?")[2]).get(name, [""])[-1]


def _filled(template: str, parts: dict[str, str], entry: AuditEntry) -> str:
    body = _object(entry.body)
    character = parameter(entry.path, "character")
    known = {
        "kind": SECTIONS.get(parts.get("section", "")),
        "whom": entry.subject or f"entity {parts.get('entity')}",
        "spawn": entry.subject or _shown(body.get("archetype", "an entity")),
        "whose": f"{character}'s" if character else "the characters'",
        "changing": entry.subject and f", changing {entry.subject}",
        "open": {"True": "open", "False": "shut"}.get(str(body.get("open")), "change"),
        "fields": _fields(body),
    }

    def member(match: re.Match[str]) -> str:
        name, missing, prefix = match[1].split("|")
        known[name] = prefix + _shown(body[name]) if name in body else missing
        return f"{{{name}}}"

    return re.sub("<(.*?)>", member, template).format(**parts | known)


def _object(text: str) -> dict[str, Any]:
    """Empty if the body was cut short."""
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(text), dict):
            return body
    return {}


def _fields(body: dict[str, Any]) -> str:
    named = [
        name if _is_nested(value) or name == "private_data" else f"{name} to {_shown(value)}"
        for name, value in list(body.items())[:MAX_FIELDS_NAMED]
    ]
    more = f" and {len(body) - len(named)} more" if len(body) > len(named) else ""
    return f": {', '.join(named)}{more}" if named else ""


def _is_nested(value: object) -> bool:
    """The start of its JSON would say nothing."""
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict) for item in items)


def _shown(value: object) -> str:
    text = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= MAX_VALUE_SHOWN else f"{text[: MAX_VALUE_SHOWN - 1]}…"
