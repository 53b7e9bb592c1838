import sys
from pathlib import Path

# Workers get this process's import path, and with it the tasks and agents of `arena_kit`.
sys.path.insert(0, str(Path(__file__).parent))
