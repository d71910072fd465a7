"""Nobody packages release 18, so the history goes from 17 to 19. All that follows from that is here.

`History.release(18)` has the declarations of 17. A change that is first seen in 19 may be from either.
"""


def earliest_release(release: int) -> int:
    """The first release that may have a change that is listed for this one."""
    return 18 if release == 19 else release


def last_listed_release(release: int) -> int:
    """The last release whose listed changes this one may have."""
    return 19 if release == 18 else release


def release_name(release: int) -> str:
    """For a message about a change that is listed for this release."""
    return "18 or 19" if release == 19 else str(release)
