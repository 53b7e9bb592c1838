import sys
from pathlib import Path

# For model_kit.
sys.path.insert(0, str(Path(__file__).parent))
