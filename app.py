"""reglab: regularization, exact and live. Start it with `streamlit run app.py`."""

from reglab.ui import shell

shell.run()
