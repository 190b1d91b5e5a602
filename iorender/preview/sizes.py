"""Choosing targets and sizes, each of which can change the other."""

from dataclasses import replace

from iorender.config.settings import merged
from iorender.core.errors import InputError, ProblemsError
from iorender.deliver.targets import Target, find_targets, known_targets
from iorender.preview.session import Session
from iorender.preview.view import target_names, targets_of

EVERY_SIZE = "all"


def choose_targets(session: Session, names: object) -> str | None:
    """Set the targets, dropping a typed size that they do not keep. Returns anything to tell the user."""
    newest = str(names[-1]) if names and isinstance(names, list) else None
    session.view = replace(session.view, target=newest, format=None)
    size = session.edits.get("size")
    resized = size and not _keeps_size(session, names)
    session.edit({"for": names}, ["size"] if resized else [])
    return f"The target's size replaces {size}." if resized else None


def choose_size(session: Session, size: str | None) -> str | None:
    """Set the size; in a kit, only for the target on the picture. Returns anything to tell the user."""
    target, family, is_kit = session.file.target, family_of(session), len(targets_of(session.settings())) > 1
    if target and family and (is_kit or size == EVERY_SIZE or target.name != family.name):
        _swap_target(session, target, family, f"{family.name}-{size.strip().lower()}" if size else family.name)
    elif target and is_kit:
        try:
            fault = size and known_targets({}).get(target.name, target).size_fault(
                session.job.changed({"size": size}).options.size
            )
        except ProblemsError as error:
            fault = error.problems[0].message
        if fault:
            raise InputError(fault)
        session.edit({f"targets.{target.name}.size": size})
    else:
        session.edit({"size": size})
    return f"Only {target.name} has changed size." if target and is_kit and not family else None


def family_of(session: Session) -> Target | None:
    """Return the target with a list of sizes that the picture is for, as google-ads is for google-ads-728x90."""
    name, known = session.file.target.name if session.file.target else "", known_targets(session.job.options.targets)
    family = known.get(name) or known.get(name.rpartition("-")[0])
    return family if family and family.at_each_size() else None


def _swap_target(session: Session, target: Target, family: Target, wanted: str) -> None:
    settings, [first, *more] = session.settings(), find_targets([wanted], session.job.options.targets)
    names = target_names(settings)
    if more or first not in targets_of(settings):
        swapped = (wanted if name in (target.name, f"{family.name}-{EVERY_SIZE}") else name for name in names)
        names = list(dict.fromkeys(swapped))
    session.view = replace(session.view, target=first.name)
    session.edit({"for": names} if names != target_names(settings) else {}, ["size"] * (len(names) == 1))


def _keeps_size(session: Session, names: object) -> bool:
    """Whether a size that was typed before these targets were chosen is one to go on with."""
    targets, size = targets_of(merged(session.settings(), {"for": names})), session.job.options.size
    if len(targets) != 1:
        return not targets
    return not targets[0].size_fault(size) and targets[0].keeps_size(size)
