"""The objective: losses, penalties, scaling, and the same model in other tools."""
