import os
from pathlib import Path

from hypothesis import HealthCheck, settings

os.environ.setdefault("CARTSMITH_CACHE", str(Path(__file__).parent / ".pytest_cache" / "cartsmith"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
