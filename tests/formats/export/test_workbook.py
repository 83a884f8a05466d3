import os
import subprocess
import sys

import pytest

WRITE_ON_A_FULL_DISK = """
import gc, os, resource, tempfile
from companion.formats.files import write_file
from tests.support.cards import case

matches = case("whole-match")
write_file(matches, "xlsx")
for room in range(0, 50_000, 1000):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        write_file(matches * 5, "xlsx")
        print("written")
    except OSError as error:
        print(error.strerror, os.listdir(tempfile.gettempdir()))
    gc.collect()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size.")
@pytest.mark.slow
def test_a_disk_that_fills_at_any_point_gives_a_plain_error_and_keeps_no_file(tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "dev", "-c", WRITE_ON_A_FULL_DISK],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    assert set(done.stdout.splitlines()) == {"File too large []", "written"}
