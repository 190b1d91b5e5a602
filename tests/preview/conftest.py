import subprocess
from contextlib import ExitStack

import pytest

from tests.support import COMMAND


@pytest.fixture
def preview():
    """Starts the real command and gives its address."""
    with ExitStack() as stack:

        def start(preset):
            server = stack.enter_context(
                subprocess.Popen(
                    [*COMMAND, "preview", preset, "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True
                )
            )
            stack.callback(server.terminate)
            return server.stdout.readline().strip()

        yield start
