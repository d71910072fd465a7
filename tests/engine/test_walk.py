import os

import pytest

from codemods.engine import walk
from codemods.engine.background import in_background
from codemods.engine.failure import Failure


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_background_task_gives_its_result_or_its_error():
    with in_background(os.getpid) as process:
        assert process() != os.getpid()
    with in_background(lambda: walk.named_files(["missing"])) as files, pytest.raises(Failure, match="no such file"):
        files()
