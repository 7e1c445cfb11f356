"""Lays a club's corrections, and its own entries, over a catalog."""

from collections.abc import Mapping
from contextlib import suppress

from muster.catalog.entries import Catalog, CatalogT, Entry, Named
from muster.files.fields import FieldError, key_spelling, to_flag
from muster.files.validation import KeyPath, Locate, validate
from muster.resources import Table
from muster.text.codes import FileCode
from muster.text.findings import Finding, MusterError, error
from muster.text.names import slug

Patches = Mapping[str, Mapping[str, Table]]
CORRECTS = "corrects"  # In a club file: this entry corrects the catalog's, though it could stand alone.


def with_corrections(catalog: CatalogT, patches: Patches, locate: Locate) -> CatalogT:
    """Return a catalog with a club's entries laid over it, or raise every fault in them."""
    changes: dict[str, dict[str, Entry]] = {name: {} for name in catalog.entry_models()}
    findings: list[Finding] = []
    touched: list[tuple[str, str, str]] = []
    for table, entries in patches.items():
        for typed, patch in entries.items():
            key = corrected_id(catalog, table, typed, patch)
            # A file may correct one entry twice, under two of its names. Both count.
            earlier = changes[table].get(key)
            so_far = catalog.overlaid({table: {key: earlier}}) if earlier else catalog
            try:
                changes[table][key] = _patched(so_far, table, key, patch, locate, (table, typed))
                touched.append((table, key, typed))
            except MusterError as problem:
                findings += problem.findings
    corrected = catalog.overlaid(changes)
    for table, key, typed in touched:
        findings += [fault.finding.at(locate((table, typed))) for fault in corrected.faults(table, key)]
        for path, target, wanted in corrected.references(table, key):
            if wanted not in corrected.table(target) and wanted not in patches.get(target, {}):
                unknown = error(FileCode.UNKNOWN_ID, id=wanted, hint=corrected.suggest(target, wanted))
                findings.append(unknown.at(locate((table, typed, *path))))
    if findings:
        raise MusterError(findings)
    return corrected


def as_correction(catalog: Catalog, table: str, key: str, patch: Table) -> Table:
    """Return the patch, marked if it might otherwise be read as a club's own entry."""
    doubtful = catalog.is_added_since_first_release(table, key) and catalog.may_add(table, key, patch)
    return {**patch, CORRECTS: True} if doubtful else dict(patch)


def corrected_id(catalog: Catalog, table: str, typed: str, patch: Table) -> str:
    """Return the id that a club's entry stands under.

    An entry that brings its own name is new, even if its id is spelled like another's alias.
    """
    found = catalog.find(table, typed)
    entry = catalog.table(table).get(found or "")
    if isinstance(entry, Named) and "name" in map(key_spelling, patch):
        was_its_id = typed in entry.former_ids and catalog.is_first_id(table, typed)
        return found if found and was_its_id else typed
    return found or typed


def _patched(catalog: Catalog, table: str, key: str, patch: Table, locate: Locate, at: KeyPath) -> Entry:
    model = catalog.entry_models()[table]
    base = catalog.table(table).get(key)
    patch = {key_spelling(name): value for name, value in patch.items()}
    try:
        corrects = to_flag(patch.pop(CORRECTS, False))
    except FieldError as fault:
        raise MusterError([fault.finding.at(locate((*at, CORRECTS)))]) from None
    may_be_own = not corrects and catalog.may_add(table, key, patch)
    if base is None:
        if not may_be_own:
            unknown = error(FileCode.UNKNOWN_ENTRY, id=key, hint=catalog.suggest(table, key))
            raise MusterError([unknown.at(locate(at))])
        return validate(model, patch | {"origin": "club"}, locate, at)
    if may_be_own and catalog.is_added_since_first_release(table, key):
        with suppress(MusterError):  # What cannot stand alone is a correction.
            return validate(model, patch | {"origin": "club"}, locate, at)
    entry = validate(model, _merged_tables(base.stored(), patch) | {"origin": base.origin}, locate, at)
    before, after = base.figures(), entry.figures()
    moved = {name for name in before | after if before.get(name) != after.get(name)}
    if "points" in patch:  # A restated price is the club's too: so it agrees to a free item.
        moved.add("points")
    return entry.changed(origins=base.origins | dict.fromkeys(sorted(moved), "club"))


def _merged(base: object, patch: object) -> object:
    if not isinstance(base, dict):
        return patch
    if not isinstance(patch, dict):  # A bare figure changes an offer's price and keeps its effect.
        return base | {"points": patch} if "points" in base else patch
    return _merged_tables(base, patch)


def _merged_tables(base: Table, patch: Table) -> Table:
    known = {slug(key): key for key in base}
    changes = {known.get(slug(key), key): value for key, value in patch.items()}
    withdrawn = {key for key, value in changes.items() if value is False and _can_withdraw(base.get(key))}
    merged = base | {key: _merged(base.get(key), value) for key, value in changes.items()}
    return {key: value for key, value in merged.items() if key not in withdrawn}


def _can_withdraw(value: object) -> bool:
    """Tell whether `false` takes this value away, as `bow = false` does an option. It does any but a flag."""
    return value is not None and not isinstance(value, bool)
