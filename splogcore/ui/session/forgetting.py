"""Forgetting one corpus, or one's work on a sample: who may, what goes, and what stays."""

from splogcore.findings.found import Findings
from splogcore.ui.serving.memory import UPLOADS, VISITORS
from splogcore.ui.serving.visitors import Remembered
from splogcore.ui.session import projects, returning
from splogcore.ui.session.state import Problem, Session
from splogcore.values.messages import SplogError, counted, listed


def may_forget(session: Session) -> bool:
    if upload := UPLOADS.get(session.key):
        return upload.owner == session.visitor
    return bool(session.remembered().file.name)


def may_delete(record: Remembered) -> bool:
    """Whether a study's file may be deleted: not if another browser saved it, or has it open."""
    if not (projects.FOLDER and record.file.name):
        return False
    origin = projects.FOLDER.origin_of(record.file.name)
    users = {one.visitor for one in VISITORS.studies() if one.file.name == record.file.name}
    return users | {origin.visitor if origin else record.visitor} == {record.visitor}


def consequences(session: Session) -> list[str]:
    record, found = session.remembered(), _in_words(session.findings)
    what = session.source.title if session.is_on_upload else "your work on this corpus"
    if found:
        what += f", with {found}"
    lines = [f"The server forgets {what}. Undo cannot bring it back."]
    if record.file.name:
        assert projects.FOLDER
        lines.append(
            f"It is saved, with the full texts, in {projects.FOLDER.place(record.file.name)}."
        )
    elif record.is_unsaved:
        lines.append("That work is not saved. Findings can save it first.")
    kin = [*UPLOADS.lineage(session.key)[1:], *UPLOADS.grown_from(session.key)]
    own = [one for one in kin if one.owner == session.visitor and not one.is_forgotten]
    if titles := [one.source.title for one in own if one.source]:
        lines.append(f"Nothing goes from {listed(titles)}, which shares texts with it.")
    going = _going(session)
    if others := {one.visitor for one in VISITORS.studies() if one.key in going} - {record.visitor}:
        lines.append(
            f"Its link has been opened in {counted(len(others), 'other browser')}, "
            "where it goes too, with any work there that is not saved."
        )
    return lines


def forget(session: Session, deletes_file: bool) -> None:
    if not may_forget(session):
        return
    record, title, going = session.remembered(), session.source.title, _going(session)
    with projects.SAVING:
        try:
            about_file = _part_with_file(record, deletes_file and may_delete(record))
        except SplogError as error:
            session.problem = Problem(f"Nothing was forgotten. {error}")
            return
        VISITORS.corpora_of(session.visitor).pop(record.key, None)
        projects.save_changes(at_once=True)  # the work of others who have its link
        returning.FORGOTTEN.update(going)
        for key in going:
            UPLOADS.forget(key)
    session.leave(record.key)
    session.remark = f"Forgot {title if going else 'your work on ' + title}. {about_file}".strip()


def _going(session: Session) -> list[str]:
    """List the uploads that forgetting this one takes along.

    An upload's owner takes it back from all who have its link, whatever they added to it.
    """
    if not session.is_on_upload:
        return []
    grown = UPLOADS.grown_from(session.key)
    return [session.key, *(one.key for one in grown if one.owner != session.visitor)]


def _part_with_file(record: Remembered, deletes: bool) -> str:
    folder = projects.FOLDER
    if not folder or not (
        record.file.name or (projects.is_waiting(record) and not record.file.failure)
    ):
        return ""
    if deletes:
        told = f"Deleted {folder.place(record.file.name)}."
        for earlier in VISITORS.studies():
            # It gave this study its file, and now needs one of its own.
            if (
                earlier.grown_into == record.key
                and earlier.history.findings
                and not earlier.file.name
            ):
                projects.save(earlier)
                told += f" The corpus that it grew from, with its sets, is in {earlier.file.name}."
        folder.delete(record.file.name)
        return told
    if projects.is_waiting(record) or may_delete(record):
        projects.save(record, leads_back=False)
    return f"It is still saved, with the full texts, in {folder.place(record.file.name)}."


def _in_words(findings: Findings) -> str:
    notes = [findings.title, findings.summary, *(one.note for one in findings.sets)]
    notes += [pin.note for pin in findings.pins]
    numbers = {"set": len(findings.sets), "pin": len(findings.pins), "note": sum(map(bool, notes))}
    numbers["theme name"] = len(findings.theme_names)
    return ", ".join(counted(number, noun) for noun, number in numbers.items() if number)
