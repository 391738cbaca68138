"""From a download of submissions to a gradebook. It needs the extra `grade`."""
