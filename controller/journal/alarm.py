"""Tells the dealer when the disk is in trouble, and takes that back when it is over."""

from controller.table.controller import Controller


def fit_disk_alarm(table: Controller) -> None:
    """Call before the table runs."""
    journal, notices = table.journal, table.live.notices
    shown: str | None = None
    was_refusing = False

    def show() -> None:
        nonlocal shown, was_refusing
        if shown:
            notices.withdraw(shown)
        if journal.warning:
            notices.add(journal.warning)
        if was_refusing and not journal.is_refusing:
            table.live.warn_of_unseen_cards("The disk failed")
        shown, was_refusing = journal.warning, journal.is_refusing
        table.state_extras["disk_failed"] = journal.is_refusing
        table.changed()

    journal.on_change = lambda: table.writer.post(show)
    journal.on_change()
